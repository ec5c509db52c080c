import { planEdit } from '../../server/src/edits/crawlers/crawlerEdit';
import { applyEdits } from '../../server/src/edits/text/edit';
import { format } from '../../server/src/edits/text/format';
import { Analysis } from '../../server/src/engine/analysis';
import { fixAll } from '../../server/src/lint/fixAll';
import { fixesOf, lint } from '../../server/src/lint/run';
import { attempt, UserError } from '../../server/src/userError';

export const STRICT = {
  onError(error) {
    throw error;
  },
};

/** `UA:` and ` | ` keep small files on one line. */
export const file = (short) => `${short.replaceAll('UA:', 'User-agent:').replace(/ ?\| ?/g, '\n')}\n`;

export const findingsOf = (text, options = {}) => lint(new Analysis(text, options.fileName), { ...STRICT, ...options });

export const codesOf = (text, options) => findingsOf(text, options).map(({ code }) => code);

export const isProblem = ({ severity }) => severity === 'error' || severity === 'warning';

/** Each fix of the first finding with this code, with the text that it leaves. */
export function fixesFor(text, code, options = {}) {
  const analysis = new Analysis(text);
  const finding = lint(analysis, { ...STRICT, ...options }).find((each) => each.code === code);
  return fixesOf(analysis, finding).map((fix) => ({ ...fix, text: applyEdits(text, fix.edits) }));
}

export const fixed = (text, options = {}) =>
  fixAll(new Analysis(text, options.fileName), { ...STRICT, ...options }).analysis.file.text;

function outcome(text, plan) {
  const edits = attempt(plan);
  return edits instanceof UserError ? { refused: edits.message } : applyEdits(text, edits);
}

/** The new text, or `{ refused }`. */
export const edited = (text, action, tokens, more = {}) =>
  outcome(text, () => planEdit(new Analysis(text), { action, tokens, ...more }).edits);

export const formatted = (text) => outcome(text, () => format(new Analysis(text)));

export function allows(text, agent, url, reading) {
  const analysis = new Analysis(text);
  return (reading ? analysis.under(reading) : analysis.readBy(agent)).judge(agent)(url).allowed;
}
