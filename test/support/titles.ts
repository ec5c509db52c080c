// Holds a fix's title against single verdicts, without the comparison that wrote it.

import { findCrawler, MAIN_SEARCH_ENGINES, tokensOf } from '../../server/src/crawlers/catalogue';
import { compare } from '../../server/src/engine/compare/compare';
import { secondsOf } from '../../server/src/engine/interpretation';
import { namedToken } from '../../server/src/syntax/tokens';

const GUARDED = ['*', ...tokensOf(MAIN_SEARCH_ENGINES)];

/** No real rule is about these, so only one for the whole site matches them all. */
const NOWHERE = ['/zq9x7kw', '/0Wv~'];

const allowed = (analysis, agent, url) => analysis.readBy(agent).judge(agent)(url).allowed;
const isClosed = (analysis, agent) => NOWHERE.every((url) => !allowed(analysis, agent, url));
const delayOf = (analysis, agent) => secondsOf(analysis.readBy(agent).groupsFor(agent));

const namesIn = (list = '') =>
  list.split(/, | and /).filter((name) => name && !/^([\d,]+ )?more$|…$|related crawlers$|^in place/.test(name));

/** The comparison only finds the URL. Single verdicts confirm it. */
const changesPath =
  (gains) =>
  (before, after, agent, { path }, title) =>
    compare(before, after, { eachRule: true }).access.some(({ agents, url, cause }) => {
      const isNamed =
        path === 'other URLs' ||
        (path === 'it' ? title.includes(cause.value) : cause.value.startsWith(path.replace(/…$/, '')));
      const who = agent ?? agents[0];
      return isNamed && allowed(before, who, url) !== gains && allowed(after, who, url) === gains;
    });

const FOR = '(?: and [\\d,]+ more)?(?: for (?<who>.+))?$';

/** Each kind of claim, with the test for one of the crawlers that it names. */
const CLAIMS = [
  [/^blocks? the whole site for (?<who>.+)$/i, (_before, after, agent) => isClosed(after, agent)],
  [
    /^unblocks? the whole site for (?<who>.+)$/i,
    (before, after, agent) => isClosed(before, agent) && !isClosed(after, agent),
  ],
  [new RegExp(`^blocks (?<path>it|other URLs|[/*].+?)${FOR}`), changesPath(false)],
  [new RegExp(`^allows (?<path>it|other URLs|[/*].+?)${FOR}`), changesPath(true)],
  [/^blocks (?<who>.+?)(, and more)?$/, (_before, after, agent) => isClosed(after, agent)],
  [/^unblocks (?<who>.+?)(, and more)?$/, (before, after, agent) => isClosed(before, agent) && !isClosed(after, agent)],
  [
    /^sets a delay of (?<seconds>\S+) s for (?<who>.+)$/,
    (_before, after, agent, { seconds }) => delayOf(after, agent) === Number(seconds),
  ],
  [
    /^ends the delay for (?<who>.+)$/,
    (before, after, agent) => delayOf(before, agent) !== undefined && delayOf(after, agent) === undefined,
  ],
];
const ADDS = /^adds ([\d,]+) rules$/;
const ruleCountOf = ({ records }) => records.filter(({ role }) => role === 'allow' || role === 'disallow').length;
const VAGUE = /^(may change|changes delays|sets a delay|ends the delay|ends the AI|ends Gemini)/;

function untrueClaims(title, before, after) {
  const effects = /(?: \(|Crawl-delay: [\d.]+; )((?:(?:un)?blocks|allows|adds|may|changes|sets|ends) .*)\)$/.exec(
    title,
  )?.[1];
  const harms = /^((?:Unb|B)locks? the whole site .*?)(: | \(|$)/.exec(title)?.[1];
  const claims = [...(harms?.split(', and ') ?? []), ...(effects?.split(/; (?=[a-z]+ )/) ?? [])];
  return claims.flatMap((claim) => {
    if (ADDS.test(claim))
      return Number(claim.replace(/\D/g, '')) === ruleCountOf(after) - ruleCountOf(before) ? [] : 'miscounts its rules';
    const [pattern, holds] = CLAIMS.find(([each]) => each.test(claim)) ?? [];
    if (!pattern) return VAGUE.test(claim) ? [] : [`makes the unchecked claim "${claim}"`];
    const { groups } = pattern.exec(claim);
    // With several paths, the crawlers are those of all of them.
    const agents =
      groups.path && (!groups.who || / and [\d,]+ more/.test(claim.split(' for ')[0]))
        ? [undefined]
        : namesIn(groups.who);
    return agents.flatMap((agent) => (holds(before, after, agent, groups, title) ? [] : `is untrue for ${agent}`));
  });
}

const known = new WeakMap();

/** Crawlers that obey the same rules are judged once. */
function verdictsOf(analysis, agent, paths) {
  const interpretation = analysis.readBy(agent);
  const rules = interpretation.rulesFor(agent);
  if (!known.has(interpretation)) known.set(interpretation, new Map());
  const byRules = known.get(interpretation);
  if (!byRules.has(rules))
    byRules.set(
      rules,
      paths.map(interpretation.judge(agent)).map((verdict) => verdict.allowed),
    );
  return byRules.get(rules);
}

function silences(title, before, after, agents, paths) {
  const named = new Set(after.records.map((line) => namedToken(line.value).toLowerCase()));
  const real = agents.filter((agent) => agent === '*' || findCrawler(agent) || named.has(agent.toLowerCase()));
  const changed = real.map((agent) => [agent, verdictsOf(before, agent, paths), verdictsOf(after, agent, paths)]);
  const some = (from, to) =>
    changed.find(([, was, is]) => was.some((each, index) => each === from && is[index] === to))?.[0];
  const delayed = real.find(
    (agent) => findCrawler(agent)?.crawlDelay !== 'no' && delayOf(before, agent) !== delayOf(after, agent),
  );
  return [
    [some(true, false), /^Block |\bblocks |may change/i, 'a loss'],
    [some(false, true), /^Unblock |^Let |unblocks |allows |may change/i, 'a gain'],
    [delayed, /^Slow |delay/, 'a delay'],
  ].flatMap(([agent, words, what]) => (agent && !words.test(title) ? `hides ${what} for ${agent}` : []));
}

/** What is untrue in the title, and what it leaves unsaid. */
export function checkTitle({ title, safe }, before, after, agents, paths) {
  const flipped = GUARDED.filter((agent) => isClosed(before, agent) !== isClosed(after, agent));
  const broken =
    flipped.length > 0 && (safe || !title.slice(0, 50).includes('whole site'))
      ? [`hides the whole site for ${flipped}`]
      : [];
  // In a template, a title speaks of the branch that is edited.
  if (before.file.dynamic) return broken;
  return [...broken, ...untrueClaims(title, before, after), ...silences(title, before, after, ['*', ...agents], paths)];
}
