// The product's promises, as checks on text. Each returns what was broken. Property tests, the fuzzer and the
// conformance run all use them, and they see only the finished text, never the plan behind it.

import { findCrawler, followersOf } from '../../server/src/crawlers/catalogue';
import { applyEdits } from '../../server/src/edits/text/edit';
import { Analysis } from '../../server/src/engine/analysis';
import { delayLines } from '../../server/src/engine/groups';
import { secondsOf } from '../../server/src/engine/interpretation';
import { subjectOf } from '../../server/src/engine/matching/url';
import { ALL_READINGS, concerns, READINGS } from '../../server/src/engine/readings';
import { fixAlike } from '../../server/src/lint/fixAlike';
import { fixesOf, lint } from '../../server/src/lint/run';
import { crawlerActions } from '../../server/src/lsp/features/crawlerActions';
import { changes } from '../../server/src/reports/changes';
import { commentOf, parse, textOf } from '../../server/src/syntax/parse';
import { cutToken, isName, namedToken } from '../../server/src/syntax/tokens';
import { edited, fixed, formatted, STRICT } from './text';
import { checkTitle } from './titles';

const verdicts = (analysis, reading, agent, paths) => {
  const judge = analysis.under(reading).judge(agent);
  return paths.map((path) => Number(judge(path).allowed)).join('');
};

const treatment = (analysis, reading, agent, paths) =>
  `${verdicts(analysis, reading, agent, paths)} ${secondsOf(analysis.under(reading).groupsFor(agent))}`;

function changedAgents(before, after, readings, agents, paths) {
  return readings.flatMap((reading) =>
    agents
      .filter((agent) => !reading.variantOf || concerns(reading, agent))
      .filter((agent) => treatment(before, reading, agent, paths) !== treatment(after, reading, agent, paths))
      .map((agent) => `changes ${agent} (${reading.name})`),
  );
}

function lostComments(before, after) {
  const commentsOf = ({ file }) => file.lines.map((line) => commentOf(file, line).trimEnd()).filter(Boolean);
  const kept = commentsOf(after).join('\n');
  return commentsOf(before)
    .filter((comment) => !kept.includes(comment) && !comment.startsWith('# Copied from'))
    .map((comment) => `loses ${comment}`);
}

function lostExpressions(before, after) {
  const { file } = before;
  return file.lines
    .filter((line) => line.templated && !after.file.text.includes(textOf(file, line)))
    .map((line) => `rewrites line ${line.index + 1}`);
}

const losses = (before, after) => [...lostComments(before, after), ...lostExpressions(before, after)];

export function checkParse(text) {
  const { lines, crawledEnd } = parse(text);
  const rebuilt =
    text.slice(0, lines[0].start) +
    lines.map((line) => text.slice(line.start, line.next)).join('') +
    text.slice(crawledEnd);
  return rebuilt === text && lines[0].start <= 1 ? [] : ['the lines do not cover the text'];
}

/** Each `Disallow: /` becomes a rule that matches no tested path, so that the groups stay as they are. */
const withoutSiteBlocks = ({ file, records }) =>
  applyEdits(
    file.text,
    records
      .filter(({ prefixRole, value }) => prefixRole === 'disallow' && /^(?=.)(\**\/?\**|\**\/?\*+\$)$/.test(value))
      .map(({ valueStart, contentEnd }) => ({ start: valueStart, end: contentEnd, text: '/zq9x7kw$' })),
  );

const isBare = (analysis, token) => analysis.standard.named(token)?.groups.every((group) => group.rules.length === 0);

/** Whether a crawler should fetch a path after "allow". Absent where parsers disagree on which rule is longer. */
function isOpened(before, reading, token, path, prefixes) {
  const { allowed, rule } = before.under(reading).judge(token)(path);
  const longest = Math.max(0, ...prefixes.filter((prefix) => path.startsWith(prefix)).map(({ length }) => length));
  if (allowed || longest === 0 || rule.rank > longest * 2) return allowed;
  const closers = before
    .under(reading)
    .rulesFor('*')
    .matchingAbove(subjectOf(path, reading), 0)
    .filter((each) => !each.allow);
  if (closers.some(({ rank }) => rank > longest * 2)) return false;
  return closers.some(({ text }) => text.length > longest) ? undefined : true;
}

/** The contract of "block" and "allow" for everyone. Crawlers that read no group at all are beyond it. */
export function checkEditForEveryone(text, { action, paths: prefixes }, agents, paths) {
  const result = edited(text, action, ['*'], { paths: prefixes });
  if (result.refused) return undefined;
  const [before, after] = [new Analysis(text), new Analysis(result)];
  const broken = losses(before, after);
  for (const reading of ALL_READINGS) {
    for (const agent of ['*', ...agents].filter((each) => concerns(reading, each))) {
      if (after.under(reading).groupsFor(agent).via === 'none') continue;
      const [was, is] = [before, after].map((side) => side.under(reading).judge(agent));
      const wanted = (path) =>
        action === 'allow'
          ? isOpened(before, reading, agent, path, prefixes)
          : was(path).allowed && !prefixes.some((prefix) => path.startsWith(prefix));
      const wrong = paths.find((path) => is(path).allowed !== (wanted(path) ?? is(path).allowed));
      if (wrong) broken.push(`wrong verdict for ${agent} on ${wrong} (${reading.name})`);
      const [delay, newDelay] = [before, after].map((side) => secondsOf(side.under(reading).groupsFor(agent)));
      if (delay !== newDelay) broken.push(`changes the delay of ${agent}`);
    }
  }
  if (edited(result, action, ['*'], { paths: prefixes }) !== result) broken.push('a second time changes it again');
  return broken;
}

/** The edit contract. Returns undefined where the edit is refused. */
export function checkEdit(text, { action, tokens, ...more }, agents, paths) {
  if (tokens[0] === '*') return checkEditForEveryone(text, { action, ...more }, agents, paths);
  const result = edited(text, action, tokens, more);
  if (result.refused) return undefined;
  const [before, after] = [new Analysis(text), new Analysis(result)];
  const reached = new Set(
    tokens
      .flatMap((token) => [
        token,
        findCrawler(cutToken(token)) ? token : cutToken(token),
        ...followersOf(token).map((each) => each.token),
      ])
      .map((name) => name.toLowerCase()),
  );
  const others = agents.filter((agent) => !reached.has(agent.toLowerCase()));
  const broken = [
    ...changedAgents(before, after, ALL_READINGS, others, paths),
    // A group that goes takes its comments along.
    ...(action === 'unblock' ? lostExpressions(before, after) : losses(before, after)),
  ];
  const pages = paths.filter((path) => path !== '/robots.txt');

  for (const token of tokens) {
    for (const reading of action === 'unblock' ? [before.readBy(token).reading] : ALL_READINGS) {
      if (!before.under(reading).canName(token) || !concerns(reading, token)) continue;
      let wanted = verdicts(before, reading, token, pages);
      if (action === 'block')
        wanted = pages
          .map((path, index) => (more.paths?.some((prefix) => path.startsWith(prefix)) === false ? wanted[index] : 0))
          .join('');
      if (action === 'allow')
        wanted = pages
          .map((path) =>
            Number(
              isOpened(before, reading, token, path, more.paths) ?? after.under(reading).judge(token)(path).allowed,
            ),
          )
          .join('');
      if (action === 'unblock') {
        const { closesSite } = before.under(reading).rulesFor(token);
        const lifted = new Analysis(withoutSiteBlocks(before));
        const [own, general] = [token, '*'].map((agent) => verdicts(lifted, reading, agent, pages));
        wanted = [...wanted]
          .map((was, at) => Number(was === '1' || (closesSite && own[at] + general[at] === '11')))
          .join('');
      }
      if (action === 'slow' && isBare(before, token)) {
        // It keeps its verdicts or gets those of a group that it would read, and never loses the site.
        const sources = [token, '*', ...(findCrawler(token)?.fallsBackTo ?? [])];
        const got = verdicts(after, reading, token, pages);
        const isCopy = sources.some((source) =>
          [reading, { ...reading, runEndsAt: 'record' }].some((each) => verdicts(before, each, source, pages) === got),
        );
        if (isCopy && !after.under(reading).rulesFor(token).closesSite) wanted = got;
      }
      if (verdicts(after, reading, token, pages) !== wanted)
        broken.push(`wrong verdicts for ${token} (${reading.name})`);
    }
    const entry = after.standard.named(token);
    if (action === 'block' && !entry?.groups.some((group) => group.agents.length === 1))
      broken.push(`${token} has no group of its own`);
    if (action === 'slow' && entry) {
      const [was, is] = [secondsOf(before.standard.groupsFor(token)) ?? 0, secondsOf(entry)];
      if (entry.groups.flatMap(delayLines).length !== 1) broken.push(`${token} has not exactly one delay`);
      if (more.delay ? is !== more.delay : is < was) broken.push(`${token} gets delay ${is}`);
      if (findCrawler(token)?.crawlDelay === 'no') broken.push(`${token} ignores delays`);
    }
  }
  const again = edited(result, action, tokens, more);
  if (again !== result && !(again.refused && after.foreign)) broken.push('a second time changes it again');
  const breaks = (each) => new Set(each.match(/\r\n|\r|\n/g));
  if (
    breaks(text).size > 0 &&
    [...breaks(result)].some((lineBreak) => !breaks(text).has(lineBreak)) &&
    breaks(text).size === 1
  )
    broken.push('mixes line endings');
  return broken;
}

function checkTidying(tidy, readings, text, agents, paths) {
  const result = tidy(text);
  if (result.refused) return [];
  const [before, after] = [new Analysis(text), new Analysis(result)];
  return [
    ...changedAgents(before, after, readings, agents, paths),
    ...losses(before, after),
    ...(tidy(result) === result ? [] : ['a second run changes it again']),
  ];
}

/** Lines keep their order and their comments, and only a repeat of an earlier line may go. */
function checkNothingMissed(before, after) {
  const meaningOf = (file) => (line) => `${line.directive?.name} ${line.value} ${commentOf(file, line)}`;
  const [was, is] = [before, after].map(({ file }) => file.lines.map(meaningOf(file)));
  let kept = 0;
  const missed = was.filter((line, index) => {
    if (line === is[kept]) return !++kept;
    const isLast = index === was.length - 1 && before.file.lines[index].kind === 'blank';
    const isRepeat = was.slice(0, index).some((earlier) => earlier.startsWith(line));
    return (
      !isLast &&
      (!isRepeat || commentOf(before.file, before.file.lines[index]) || before.file.lines[index - 1].kind === 'comment')
    );
  });
  return missed.map((line) => `removes or moves ${line}`);
}

export const checkFixAll = (text, agents, paths) => [
  ...checkTidying(fixed, ALL_READINGS, text, agents, paths),
  ...checkNothingMissed(new Analysis(text), new Analysis(fixed(text))),
];

export const checkFormat = (text, agents, paths) => checkTidying(formatted, ALL_READINGS, text, agents, paths);

/** Each fix, on its own, removes its diagnostic and does what its title says; a safe one also changes nothing. */
export function checkFixes(text, agents, paths, mostPerCode = Infinity) {
  const before = new Analysis(text);
  const findings = lint(before, STRICT);
  const tried = new Map();
  return findings.flatMap((finding) => {
    const { code, line } = finding;
    if (tried.set(code, (tried.get(code) ?? 0) + 1).get(code) > mostPerCode) return [];
    const isLike = (analysis) => (other) =>
      other.code === code &&
      other.severity === finding.severity &&
      other.details.message === finding.details.message &&
      textOf(analysis.file, other.line) === textOf(before.file, line);
    const alike = tried.get(code) === 1 ? fixAlike(before, finding, findings) : [];
    return [...fixesOf(before, finding), ...alike].flatMap((fix) => {
      const after = new Analysis(applyEdits(text, fix.edits));
      const remains =
        code !== 'retired-token' &&
        lint(after, STRICT).filter(isLike(after)).length >= findings.filter(isLike(before)).length;
      return [
        ...(remains ? ['leaves its diagnostic'] : []),
        ...(fix.safe ? changedAgents(before, after, READINGS, agents, paths) : []),
        ...losses(before, after),
        ...checkTitle(fix, before, after, agents, paths),
      ].map((problem) => `${code} on line ${line.index + 1}: "${fix.title}" ${problem}`);
    });
  });
}

/** The same for what Ctrl+. offers on each User-agent line. It offers something, or says why not. */
export function checkCrawlerActions(text, agents, paths, mostTokens = Infinity) {
  const before = new Analysis(text);
  const lines = before.foreign ? [] : before.records.filter((line) => line.role === 'user-agent' && !line.templated);
  const tokens = [...new Set(lines.map((line) => namedToken(line.value)))].filter(isName).slice(0, mostTokens);
  return tokens.flatMap((token) => {
    const { fixes, refusals } = crawlerActions(before, token);
    if (fixes.length + refusals.length === 0) return [`nothing is offered for ${token}`];
    return fixes.flatMap((fix) =>
      checkTitle(fix, before, new Analysis(applyEdits(text, fix.edits)), [token, ...agents], paths).map(
        (problem) => `"${fix.title}" ${problem}`,
      ),
    );
  });
}

/** Every example is true, and no changed verdict goes unreported. */
export function checkCompare(oldText, newText, agents, paths) {
  const [before, after] = [new Analysis(oldText), new Analysis(newText)];
  const result = changes(before, after);
  const allowed = (analysis, agent, url) => analysis.readBy(agent).judge(agent)(url).allowed;
  const untrue = result.changes.filter(
    ({ agent, url, ...change }) =>
      allowed(before, agent, url) !== change.before || allowed(after, agent, url) !== change.after,
  );
  const isReported = (agent, gains) =>
    result.changes.some(
      (change) =>
        change.after === gains &&
        [agent.toLowerCase(), '*'].some(
          (name) => name === change.agent.toLowerCase() || name === cutToken(change.agent).toLowerCase(),
        ),
    );
  // A retired crawler fetches nothing, so it is reported only where a file names it.
  const missed = agents
    .filter((agent) => !findCrawler(agent)?.retired)
    .filter((agent) =>
      paths.some(
        (path) =>
          allowed(before, agent, path) !== allowed(after, agent, path) &&
          !isReported(agent, allowed(after, agent, path)),
      ),
    );
  return {
    exact: result.exact,
    broken: [
      ...untrue.map(({ agent, url }) => `${url} is no example for ${agent}`),
      ...missed.map((agent) => `misses a change for ${agent}`),
    ],
  };
}
