import { patternForUrl } from '../../../edits/crawlers/patterns';
import { applyEdits } from '../../../edits/text/edit';
import { Analysis } from '../../../engine/analysis';
import { Budget } from '../../../engine/budgets';
import { breachesOf, type Breach, type Expectation } from '../../../engine/expectations';
import { agreeing, clipped, listed } from '../../../english';
import { CONFIG_FILE } from '../../../protocol';
import { contentSpan, lineNumber, type Line } from '../../../syntax/line';
import { WILDCARD } from '../../../syntax/tokens';
import { crawlerFix } from '../../commonFixes';
import { decisionInGroup } from '../../pathVerdictFixes';
import { quoted } from '../../phrases';
import { removal } from '../../removal';
import type { Code, Context, Fix, MeaningCheck } from '../../types';

const code: Code = {
  code: 'expectation-failed',
  severity: 'error',
  description: `An \`expect\` entry of [${CONFIG_FILE}](configuration.md) does not hold, or could not be proved. Here it says that Googlebot can crawl \`/products/*\`.`,
  expectations: [{ tokens: ['Googlebot'], path: '/products/*', allowed: true }],
  bad: 'User-agent: *\nDisallow: /cart/\nDisallow: /*?colour=\n',
  good: 'User-agent: *\nDisallow: /cart/\n',
  fixed: 'User-agent: *\nDisallow: /cart/\n',
};

export const EXPECTATION_FAILED = code.code;

/** What can't be proved fails. */
export const failuresOf = (analysis: Analysis, expectation: Expectation): Breach[] =>
  analysis.file.dynamic
    ? [{ tokens: [...expectation.tokens], url: undefined, line: undefined }]
    : breachesOf(analysis, expectation, new Budget('proof'));

export const expectations: MeaningCheck = {
  codes: [code],
  run(context) {
    const { analysis } = context;
    const { built } = context.surroundings;
    const shipped = built?.text !== undefined && context.expectations.length > 0 ? new Analysis(built.text) : undefined;
    for (const expectation of context.expectations) {
      // The build that the user has named settles what the source leaves open.
      const breaches = analysis.file.dynamic && shipped && built?.isChosen ? [] : failuresOf(analysis, expectation);
      const [inBuild] = shipped && breaches.length === 0 ? failuresOf(shipped, expectation) : [];
      if (inBuild) {
        const line = analysis.records[0] ?? analysis.file.lines[0]!;
        context.report(code, line, {
          span: line,
          expectation,
          message: `In ${built!.name}: ${describe(shipped!, expectation, inBuild)}`,
        });
      }
      for (const breach of breaches) {
        const line = lineFor(context, breach);
        context.report(code, line, {
          span: line.contentStart < line.contentEnd ? contentSpan(line) : line,
          message: describe(analysis, expectation, breach),
          expectation,
          fixes: () => (breach.url === undefined ? [] : fixesFor(context, expectation, breach)),
        });
      }
    }
  },
};

function lineFor({ analysis, file }: Context, { line, tokens: [token = WILDCARD] }: Breach): Line {
  return line ?? analysis.readBy(token).groupsFor(token).agents[0] ?? file.records[0] ?? file.lines[0]!;
}

function describe(analysis: Analysis, { path, allowed }: Expectation, { tokens, url, line }: Breach): string {
  const who = listed(tokens.map((token) => (token === WILDCARD ? 'all other crawlers (*)' : clipped(token))));
  const wish = `${CONFIG_FILE} expects ${clipped(path)} to be ${allowed ? 'allowed' : 'blocked'} for ${who}`;
  const tag = analysis.tagThatMayChange(tokens[0] ?? WILDCARD);
  const where = tag ? ` on line ${lineNumber(tag)}` : '';
  if (url === undefined)
    return `${wish}, and that could not be proved: ${analysis.file.dynamic ? `it depends on ${analysis.origin?.isScript ? 'what this source computes' : `how the template tag${where} renders`}. Name the build in "site": { "folder": … } to prove it on that` : 'the rules are too complex. Simplify them, or expect single URLs'}.`;
  const which = path.endsWith('*') && url !== path.slice(0, -1) ? 'some of those URLs' : clipped(url, 100);
  if (line)
    return `${wish}, but ${quoted(line)} ${allowed ? 'blocks' : 'allows'} ${which}. Change the rule, or the expectation.`;
  return `${wish}, but no rule for ${agreeing(tokens, 'it', 'them')} matches ${which}. Add one, or change the expectation.`;
}

/** Only those that are proved to mend it. */
function fixesFor({ analysis, file }: Context, expectation: Expectation, { tokens, line }: Breach): Fix[] {
  const { path, allowed } = expectation;
  const pattern = path.endsWith('*') ? patternForUrl(path.slice(0, -1), true) : patternForUrl(path);
  // Opening the home page alone would pass the check, and leave the site blocked.
  const isSite =
    pattern === '/' || (allowed && path === '/' && analysis.readBy(tokens[0]!).rulesFor(tokens[0]!).closesSite);
  const paths = isSite ? undefined : [pattern];
  const action = !allowed ? 'block' : paths ? 'allow' : 'unblock';
  const title = `${{ block: 'Block', allow: 'Allow', unblock: 'Unblock' }[action]} ${paths ? `${clipped(pattern, 40)} for ` : ''}${listed(tokens)}`;
  const forThem = crawlerFix(analysis, { action, tokens, paths }, title, allowed ? 'gain' : 'loss');
  // Closing a whole group that others read is never the way to block a few crawlers.
  const inGroup = paths || (allowed && path !== '/') ? decisionInGroup(analysis, tokens[0]!, [pattern], allowed) : [];
  const removing = line ? [removal(analysis, [line])] : [];
  const texts = new Set<string>();
  return (allowed ? [...removing, ...inGroup, ...forThem] : [...removing, ...forThem, ...inGroup]).filter(
    ({ edits }) => {
      const text = applyEdits(file.text, edits);
      const isNew = texts.size < texts.add(text).size;
      return isNew && breachesOf(analysis.withText(text), { ...expectation, tokens }, new Budget('fix')).length === 0;
    },
  );
}
