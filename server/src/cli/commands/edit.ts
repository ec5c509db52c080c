import * as v from 'valibot';
import { text } from '../../config/schema';
import { CRAWLERS, crawlersOfOperator, findCrawler } from '../../crawlers/catalogue';
import { isRecognised } from '../../crawlers/recognised';
import { splitNames } from '../../crawlers/typedNames';
import { applyEdits } from '../../edits/text/edit';
import type { Analysis, Meaning } from '../../engine/analysis';
import { listed } from '../../english';
import { ChangedMeanwhile, type Host } from '../../inputs/host';
import { findSite } from '../../inputs/site/surroundings';
import { describeRival } from '../../lint/checks/site/whereServed';
import { editCrawlers } from '../../project/edit';
import { optionsFor } from '../../project/sites';
import { type Action, type Candidate, type Cautions, type Selection } from '../../protocol';
import { candidatesFor, namesToUndo } from '../../reports/selection';
import { linesToPaste } from '../../sources/edit';
import { isName, WILDCARD } from '../../syntax/tokens';
import { parseDelay } from '../../syntax/values';
import { messageOf, UserError } from '../../userError';
import { command, COULD_NOT_RUN, FINE, flag, repeated, single, strayError, type Trailing } from '../command';
import { FILE, hasNoFolder, readRobots, requireLossless, setupFor, writeInput } from '../files';
import { KNOWN_TOKEN, PURPOSE, tokensIn } from '../names';
import { print, remark } from '../output';

/** The members of a purpose or an operator that the action would change. */
function membersOf(analysis: Analysis, selection: Selection, named: readonly string[], hasDelay: boolean): Candidate[] {
  const { operator, action } = selection;
  if (operator !== undefined && crawlersOfOperator(operator).length === 0) {
    const similar = CRAWLERS.find((crawler) => crawler.operator.toLowerCase().includes(operator.toLowerCase()));
    throw new UserError(
      `No active crawler is run by "${operator}".${similar ? ` Did you mean "${similar.operator}"?` : ''}`,
    );
  }
  const { candidates, skipped, note } = candidatesFor(analysis, selection);
  remark(note);
  const others = candidates.filter(({ token }) => !named.some((name) => findCrawler(name)?.token === token));
  const members = others.filter(
    ({ included, presentDelay, suggestedDelay }) =>
      included && (action !== 'slow' || hasDelay || presentDelay < suggestedDelay),
  );
  const leftOut = others.filter((each) => !members.includes(each)).map(({ token }) => token);
  if (leftOut.length > 0) remark(`Left out, unless you name them: ${listed(leftOut)}.`);
  if (!note && skipped.length > 0)
    remark(`Left out: ${skipped[0]}${skipped.length > 1 ? ` There are ${skipped.length - 1} more like it.` : ''}`);
  return members;
}

function announceToken(token: string, after: Meaning): void {
  const crawler = findCrawler(token);
  if (crawler?.obeysRobots === 'no') remark(`${crawler.token} does not obey robots.txt. See robotstxt server-block.`);
  if (crawler?.companion && after.standard.named(token) && !after.standard.named(crawler.companion))
    remark(`${crawler.operator} also uses ${crawler.companion}. Name it too, or use --operator ${crawler.operator}.`);
  if (!crawler && !isRecognised(token)) remark(`${token} is an unknown token.`);
}

/** Recognised names include plain words such as "code" and "doc", which are as likely to be folders. */
const isPlainlyCrawler = (word: string): boolean =>
  splitNames(word).some((name) => findCrawler(name)) ||
  /^[^/]+(bot|spider|crawler)$/i.test(word) ||
  (isRecognised(word) && /[A-Z]/.test(word));

/** `--path admin private` must not make a crawler called "private". */
function refuseStrays(trailing: readonly Trailing[]): void {
  const stray = trailing.find(({ flag, word }) => flag !== '--delay' && !isPlainlyCrawler(word));
  if (stray) throw strayError(stray, isName(stray.word) ? ` If it is a crawler, name it before ${stray.flag}.` : '');
}

interface Options {
  readonly operator: readonly string[];
  readonly purpose: readonly string[];
  readonly write: boolean;
  readonly yes: boolean;
  readonly delay?: number | undefined;
  readonly path?: readonly string[];
  readonly everyone?: boolean;
  readonly exempt?: boolean;
  readonly knownToken: readonly string[];
}

const DONE = { block: 'Blocked', allow: 'Allowed', slow: 'Slowed', unblock: 'Unblocked' };

async function editOnce(
  action: Action,
  [file, ...typed]: readonly string[],
  options: Options,
  host: Host,
  trailing: readonly Trailing[],
): Promise<number> {
  refuseStrays(trailing);
  const { delay, purpose: purposes } = options;
  const paths = options.path?.length ? options.path : undefined;
  const input = await readRobots(host, file!, await setupFor(host, file!));
  const named = tokensIn(input.setup, typed, [...options.knownToken, ...namesToUndo(input.analysis, action)]);
  const isForAll = options.everyone === true || named.includes(WILDCARD);
  const count = named.filter((token) => token !== WILDCARD).length + purposes.length + options.operator.length;
  if (isForAll && count > 0) throw new UserError('--everyone goes with no other crawler.');
  if (!isForAll && count === 0) throw new UserError('Name a token, an --operator or a --purpose.');
  if (!paths && (action === 'allow' || options.everyone)) throw new UserError('Name a path with --path.');
  requireLossless(input);

  const { analysis } = input;
  const partly = paths !== undefined;
  const members = [{ purposes }, ...options.operator.map((operator) => ({ operator }))].flatMap((set) =>
    membersOf(analysis, { action, partly, ...set }, named, delay !== undefined),
  );
  const tokens = isForAll ? [WILDCARD] : [...named, ...members.map((member) => member.token)];
  const request = { action, tokens, delay, paths, exempt: options.exempt };
  const {
    edits,
    after,
    exemptible,
    cautions: { stillOptedOut, ...cautions },
  } = tokens.length === 0
    ? { edits: [], after: analysis, exemptible: [], cautions: {} as Cautions }
    : editCrawlers(input.source, request, optionsFor(input.setup, {}).expectations);
  const edited = applyEdits(input.source.text, edits);
  const { search } = cautions;
  // Keeping a search engine out of a folder, by its name, is everyday work.
  const isEveryday =
    partly && !search?.includes('whole site') && named.some((token) => findCrawler(token)?.searchEngine === 'main');
  const objections = [isEveryday ? undefined : search, cautions.expectations].filter(Boolean);
  if (objections.length > 0 && options.write && !options.yes)
    throw new UserError(`${objections.join(' ')} Add --yes if you mean it.`);
  for (const caution of Object.values(cautions)) remark(caution);
  if (stillOptedOut)
    remark(`${stillOptedOut} To change that, run: robotstxt unblock FILE ${exemptible.join(' ')} --exempt`);
  if (edits.length === 0)
    remark(
      [
        'Nothing to change.',
        ...candidatesFor(analysis, { action, tokens: isForAll ? [] : named }).skipped.slice(0, 3),
      ].join(' '),
    );
  const { rival } = hasNoFolder(file!) ? {} : await findSite(host, host.absolute(file!), undefined);
  if (rival && !rival.isLoser) remark(describeRival(rival));
  if (options.write) await writeInput(host, input, edited);
  else print(edited);
  if (edits.length > 0 && options.write)
    remark(
      `${DONE[action]} ${paths ? `${listed(paths)} for ` : ''}${isForAll ? 'everyone' : listed(tokens, 5)} in ${input.path}.`,
    );
  if (edits.length > 0 && !isForAll) for (const token of named) announceToken(token, after);
  return FINE;
}

const MOST_TRIES = 50;

/** Where another run has written the file meanwhile, the edit is planned again on what that left. */
async function edit(...given: Parameters<typeof editOnce>): Promise<number> {
  for (let tries = 1; ; tries++) {
    try {
      return await editOnce(...given);
    } catch (error) {
      const lines = linesToPaste(error)?.split('\n');
      if (lines)
        for (const line of [`robotstxt: ${messageOf(error)} These are the lines to add:`, '', ...lines])
          remark(line || ' ');
      if (lines) return COULD_NOT_RUN;
      if (!(error instanceof ChangedMeanwhile) || tries === MOST_TRIES) throw error;
    }
  }
}

const ARGUMENTS = { ...FILE, '[token...]': 'The crawlers' };

const OPTIONS = {
  operator: repeated('NAME', "All of an operator's crawlers", text),
  purpose: PURPOSE,
  knownToken: KNOWN_TOKEN,
  write: flag('Write the file instead of printing it'),
  yes: flag('Write it even if a main search engine loses the site, or an expectation breaks'),
};

const everyone = flag('For * and every named group; it needs --path');

const seconds = v.pipe(
  text,
  v.check((value) => parseDelay(value) !== undefined, 'a number of seconds'),
  v.transform(Number),
);

export const block = command({
  summary: 'Print the file with crawlers blocked',
  arguments: ARGUMENTS,
  options: { path: repeated('PATH', 'Block only this path', text), everyone, ...OPTIONS },
  examples: [
    'robots.txt --purpose ai-training --write',
    'robots.txt --everyone --path /cart/',
    'robots.txt GPTBot --path /drafts/',
  ],
  run: (...given) => edit('block', ...given),
});

export const allow = command({
  summary: 'Print the file with paths allowed for crawlers',
  arguments: ARGUMENTS,
  options: { path: repeated('PATH', 'The path to allow', text), everyone, ...OPTIONS },
  examples: ['robots.txt GPTBot --path /blog/ --write', 'robots.txt --everyone --path /ads.txt'],
  run: (...given) => edit('allow', ...given),
});

export const slow = command({
  summary: 'Print the file with crawlers slowed',
  arguments: ARGUMENTS,
  options: { delay: single('SECONDS', 'The Crawl-delay to write', seconds), ...OPTIONS },
  examples: ['robots.txt dotbot --delay 10 --write'],
  run: (...given) => edit('slow', ...given),
});

export const unblock = command({
  summary: 'Print the file with the block on the whole site lifted for crawlers',
  arguments: ARGUMENTS,
  options: { exempt: flag('Also take ClaudeBot or Google-Extended out of the opt-out from AI training'), ...OPTIONS },
  examples: ['robots.txt GPTBot --write'],
  run: (...given) => edit('unblock', ...given),
});
