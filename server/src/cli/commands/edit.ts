import { cautionsForEdit } from '../../answers/cautions';
import { candidatesFor } from '../../answers/selection';
import { CRAWLERS, crawlersOfOperator, findCrawler } from '../../crawlers/catalogue';
import { PURPOSES } from '../../crawlers/crawler';
import { nearMissOf } from '../../crawlers/nearMiss';
import { isRecognised } from '../../crawlers/recognised';
import { planEdit } from '../../edits/crawlerEdit';
import { applyEdits } from '../../edits/edit';
import type { Analysis } from '../../policy/analysis';
import { ACTIONS, type Candidate, type Selection } from '../../protocol';
import { parseDelay } from '../../syntax/values';
import { choose, Failure, FINE, readArguments, type Command } from '../command';
import { readRobots, requireLossless, writeSource } from '../files';
import { print, remark } from '../output';

/** The members of a purpose or an operator that the action would change. Each is announced with its cost. */
function announcedMembers(
  analysis: Analysis,
  selection: Selection,
  named: readonly string[],
  hasDelay: boolean,
): Candidate[] {
  const { operator, action } = selection;
  if (operator !== undefined && crawlersOfOperator(operator).length === 0) {
    const similar = CRAWLERS.find((crawler) => crawler.operator.toLowerCase().includes(operator.toLowerCase()));
    throw new Failure(
      `No active crawler is run by "${operator}".${similar ? ` Did you mean "${similar.operator}"?` : ''}`,
    );
  }
  const { candidates, skipped } = candidatesFor(analysis, selection);
  for (const reason of skipped) remark(`Left out: ${reason}`);
  return candidates.filter(({ token, cost, included, presentDelay, suggestedDelay }) => {
    if (named.some((name) => findCrawler(name)?.token === token)) return false;
    const isSlowEnough = action === 'slow' && !hasDelay && presentDelay >= suggestedDelay;
    if (isSlowEnough) remark(`Left out: ${token} already waits ${presentDelay} s.`);
    else remark(included ? `${token}: ${cost}` : `Not included, but you can name it: ${token}. ${cost}`);
    return included && !isSlowEnough;
  });
}

function announceToken(token: string): void {
  const crawler = findCrawler(token);
  if (crawler?.obeysRobots === 'no') remark(`${crawler.token} does not obey robots.txt. See robotstxt server-block.`);
  if (crawler || isRecognised(token)) return;
  const meant = nearMissOf(token);
  if (meant) remark(`${token} is an unknown token. Did you mean ${meant.token}?`);
}

export const run: Command = async (args, name) => {
  const action = choose('The action', name, ACTIONS);
  const { values, positionals } = readArguments(args, {
    operator: { type: 'string' },
    purpose: { type: 'string', multiple: true },
    delay: { type: 'string' },
    path: { type: 'string', multiple: true },
    write: { type: 'boolean' },
    yes: { type: 'boolean' },
  });
  const [path, ...named] = positionals;
  const purposes = values.purpose?.map((purpose) => choose('--purpose', purpose, Object.keys(PURPOSES)));
  const delay = values.delay === undefined ? undefined : (parseDelay(values.delay) ?? NaN);
  if (delay !== undefined && action !== 'slow') throw new Failure('--delay goes with slow.');
  if (values.path && action !== 'block') throw new Failure('--path goes with block.');
  const source = await readRobots(path);
  if (named.length === 0 && !purposes && values.operator === undefined)
    throw new Failure('Name a token, an --operator or a --purpose.');
  requireLossless(source);

  const { analysis } = source;
  const selection = { action, purposes, operator: values.operator, partly: values.path !== undefined };
  const members = announcedMembers(analysis, selection, named, delay !== undefined);
  const tokens = [...named, ...members.map((member) => member.token)];
  const result =
    tokens.length === 0
      ? { edits: [], after: analysis }
      : planEdit(analysis, { action, tokens, delay, paths: values.path });
  if ('refused' in result) throw new Failure(result.refused);

  const { search, followers } = cautionsForEdit(analysis, result.after, tokens);
  // Keeping a search engine out of a folder, by its name, is everyday work.
  const isEveryday =
    values.path !== undefined &&
    !search?.includes('whole site') &&
    named.some((token) => findCrawler(token)?.searchEngine === 'main');
  if (search && values.write && !values.yes && !isEveryday) throw new Failure(`${search} Add --yes if you mean it.`);
  for (const caution of [search, followers]) remark(caution);
  if (result.edits.length === 0)
    remark(['Nothing to change.', ...candidatesFor(analysis, { action, tokens: named }).skipped.slice(0, 3)].join(' '));
  else named.forEach(announceToken);
  const text = applyEdits(analysis.file.text, result.edits);
  if (values.write) await writeSource(source, text);
  else print(text);
  return FINE;
};
