// The questions that an edit asks before it is made.

import { InputBoxValidationSeverity, window, type InputBoxValidationMessage, type TextDocument } from 'vscode';
import { unlinked, type Action, type Candidate, type Cautions, type Result } from '../../../server/src/protocol';
import { namesOf } from '../names';
import { accepted, type Server } from '../server';

const MOST_SHOWN = 12;

/** Shows the rules that will be written as the user types. */
export async function askPaths(
  server: Server,
  document: TextDocument,
  action: Action,
  title: string,
): Promise<readonly string[] | undefined> {
  const read = (list: string): Promise<Result<'robotsTxt/paths'>> =>
    server.ask('robotsTxt/paths', { uri: document.uri.toString(), list, action });
  const [directive, placeHolder] =
    action === 'allow' ? ['Allow', '/blog/, /ads.txt'] : ['Disallow', '/admin/, /drafts/'];
  const typed = await window.showInputBox({
    title,
    prompt: 'Paths, with commas or spaces between them',
    placeHolder,
    ignoreFocusOut: true,
    async validateInput(list): Promise<InputBoxValidationMessage | string | undefined> {
      if (list.trim() === '') return undefined;
      const answer = await read(list);
      if ('refused' in answer) return unlinked(answer.refused);
      const rules = answer.patterns.slice(0, MOST_SHOWN).map((pattern) => `${directive}: ${pattern}`);
      if (answer.patterns.length > MOST_SHOWN) rules.push(`${answer.patterns.length - MOST_SHOWN} more`);
      return { message: unlinked(`Writes ${rules.join('  ·  ')}`), severity: InputBoxValidationSeverity.Info };
    },
  });
  return typed?.trim() ? accepted(await read(typed)).patterns : undefined;
}

/** Nutch, by default, skips a site whose delay is longer. */
const USUAL_LIMIT = 30;

export async function askDelay(chosen: readonly Candidate[]): Promise<number | undefined> {
  const slowest = chosen.reduce((a, b) => (b.presentDelay > a.presentDelay ? b : a));
  const strictest = chosen.reduce((a, b) => (b.longestDelay < a.longestDelay ? b : a));
  const { token, presentDelay, presentGroup } = slowest;
  const now =
    presentGroup === token
      ? `${token} has a delay of ${presentDelay} s now.`
      : `${token} has no delay of its own, and reads the ${presentDelay} s of ${presentGroup}.`;
  if (presentDelay >= strictest.longestDelay)
    throw new Error(`${now} ${strictest.whyNoLonger}, so slow them one by one.`);
  const suggested = Math.max(...chosen.map((candidate) => candidate.suggestedDelay));
  const typed = await window.showInputBox({
    title: `Slow ${namesOf(chosen.map((candidate) => candidate.token))}`,
    prompt: 'Seconds between requests',
    value: String(Math.min(strictest.longestDelay, suggested > presentDelay ? suggested : presentDelay * 2)),
    validateInput(text): InputBoxValidationMessage | string | undefined {
      const seconds = Number(text);
      if (!/^\s*\d+(\.\d{1,3})?\s*$/.test(text) || seconds === 0) return 'Type a number of seconds, such as 10.';
      if (seconds <= presentDelay) return `${now} Type more than that to slow it.`;
      if (seconds > strictest.longestDelay) return `${strictest.whyNoLonger}.`;
      const message = `That leaves ${Math.floor(86_400 / seconds)} pages a day. Some crawlers skip a site whose delay is above ${USUAL_LIMIT} s.`;
      return seconds > USUAL_LIMIT ? { message, severity: InputBoxValidationSeverity.Warning } : undefined;
    },
  });
  return typed === undefined ? undefined : Number(typed);
}

/** Asks first where the server has a caution. */
export async function confirm(verb: string, who: string, cautions: Cautions): Promise<boolean> {
  const detail = toAgreeTo(cautions);
  return detail === '' || (await window.showWarningMessage(`${verb} ${who}?`, { modal: true, detail }, verb)) === verb;
}

export const toAgreeTo = ({ search, followers, exceptions, expectations, size, training }: Cautions): string =>
  [search, followers, exceptions, expectations, training, size].filter(Boolean).join('\n\n');
