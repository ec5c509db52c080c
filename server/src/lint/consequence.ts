// Every fix is applied to a copy here before it is offered, and the engine's findings go into its title.

import { findCrawler, reachesMainSearch } from '../crawlers/catalogue';
import { applyEdits, type Edit } from '../edits/text/edit';
import { Meaning, type Analysis } from '../engine/analysis';
import { compare, type Comparison } from '../engine/compare/compare';
import { pathOfChange } from '../engine/compare/examples';
import { GUARDED, wholeSiteChange, type WholeSiteChange } from '../engine/compare/wholeSite';
import { ruleCount } from '../engine/interpretation';
import { newOverriders } from '../engine/optOut';
import { capitalised, clipped, counted, formatNumber, listed } from '../english';
import { CRAWLED_BYTES, exceeds } from '../syntax/limits';
import { isRuleToAnyone } from '../syntax/line';
import { isTruncated } from '../syntax/parse';
import { namedToken, WILDCARD } from '../syntax/tokens';
import type { Fix } from './types';

export interface OfferedFix {
  readonly title: string;
  readonly edits: readonly Edit[];
  /** It changes nothing for any crawler, and loses nothing that a person would miss. */
  readonly safe: boolean;
  /** It blocks the whole site for `*` or a main search engine. */
  readonly closesSite?: boolean;
}

/** VS Code's menu cuts a longer title. */
const ROOM = 78;
const MANY_RULES = 50;

/** By how many rules an edit grows the file, where that is enough to say so first. */
export function manyRulesAdded(before: Meaning, after: Meaning): number | undefined {
  const added = ruleCount(after.standard.grouping.groups) - ruleCount(before.standard.grouping.groups);
  return added > MANY_RULES ? added : undefined;
}

/** The fixes that may be offered. Those that close the site come last. */
export function withConsequences(analysis: Analysis, fixes: readonly Fix[]): OfferedFix[] {
  const tried = fixes.flatMap((fix) => tryOut(analysis, fix) ?? []);
  return tried.sort((a, b) => Number(a.closesSite) - Number(b.closesSite));
}

function tryOut(before: Analysis, fix: Fix): OfferedFix | undefined {
  const { file } = before;
  const text = applyEdits(file.text, fix.edits);
  if (!isTruncated(file) && exceeds(text, CRAWLED_BYTES)) return undefined;
  const after = fix.proof?.after ?? before.withText(text);
  const tokens = fix.proof?.tokens;
  const site = siteChange(before, after, fix);
  const closesSite = site.closedTo.length > 0;
  if (closesSite && fix.isGuess) return undefined;

  const comparison = compare(before, after, { tokens, job: 'fix', eachRule: true });
  // In a template, what else changes depends on how it renders.
  const harms = siteEffects(site);
  const effects = file.dynamic ? [] : otherEffects(comparison, site, after, fix);
  const say = (text: string): number => effects.push({ text });
  const overriders = newOverriders(before, after);
  if (overriders.length > 0) say(`ends the AI opt-out for ${listed(overriders)}`);
  if (!comparison.exact && !fix.proof) {
    const general = (meaning: Meaning): number => ruleCount(meaning.standard.groupsFor(WILDCARD).groups);
    const taken = general(before) - general(after);
    const unknown = harms.length + effects.length > 0 ? 'more' : 'some results';
    say(taken > MANY_RULES ? `takes ${counted(taken, 'rule')} away from *` : `may change ${unknown}`);
  }
  const added = manyRulesAdded(before, after);
  if (added) say(`adds ${counted(added, 'rule')}`);
  // Menus cut a long title at its end, so the whole site comes first.
  const head = harms.length === 0 ? fix.title : (fix.siteTitle ?? `${capitalised(harms.join(', and '))}: ${fix.title}`);
  const isSame = comparison.exact && comparison.access.length + comparison.delays.length === 0;
  return {
    title: titleOf(head, effects),
    edits: fix.edits,
    // Past the size limit no fix is safe, since any edit moves the limit.
    safe: fix.safe === true && isSame && harms.length + effects.length === 0 && !isTruncated(file),
    closesSite,
  };
}

interface Effect {
  readonly text: string;
  /** Left out where the title has no room for it. */
  readonly who?: string;
}

function titleOf(head: string, effects: readonly Effect[]): string {
  const titles = [true, false].map(
    (withWho) =>
      `${head.endsWith(')') ? `${head.slice(0, -1)}; ` : `${head} (`}${effects.map(({ text, who }) => (withWho && who ? `${text} for ${who}` : text)).join('; ')})`,
  );
  return effects.length === 0 ? head : titles[titles[0]!.length <= ROOM ? 0 : 1]!;
}

function siteChange(before: Analysis, after: Meaning, { edits, proof }: Fix): WholeSiteChange {
  const guarded = proof ? GUARDED.filter((token) => proof.tokens.includes(token)) : GUARDED;
  const asWritten = wholeSiteChange(before, after, guarded);
  if (proof || before.file.controlLines.length === 0 || asWritten.closedTo.length > 0) return asWritten;
  // `{% if live %} Allow: / {% else %} Disallow: /`: the branch that is edited may be the only one that renders.
  const { section } = before.file.lines.findLast((line) => line.start <= edits[0]!.start) ?? before.file.lines[0]!;
  const branchOf = ({ records }: Meaning): Meaning =>
    new Meaning(
      records.map((line) => (isRuleToAnyone(line) && line.section !== section ? { ...line, value: '' } : line)),
    );
  const inBranch = wholeSiteChange(branchOf(before), branchOf(after));
  return { closedTo: inBranch.closedTo, openedTo: [...new Set([...asWritten.openedTo, ...inBranch.openedTo])] };
}

function siteEffects({ closedTo, openedTo }: WholeSiteChange): string[] {
  const who = (tokens: readonly string[]): string => {
    const engines = tokens.filter((token) => token !== WILDCARD);
    if (engines.length === 0) return WILDCARD;
    return tokens.length > 2
      ? `${engines[0]} and more`
      : listed([...engines, ...tokens.filter((token) => token === WILDCARD)]);
  };
  return [
    ...(closedTo.length > 0 ? [`blocks the whole site for ${who(closedTo)}`] : []),
    ...(openedTo.length > 0 ? [`unblocks the whole site for ${who(openedTo)}`] : []),
  ];
}

function otherEffects(
  { access, delays }: Comparison,
  site: WholeSiteChange,
  after: Meaning,
  { says, title }: Fix,
): Effect[] {
  // The misspelling that a fix corrects, or the `MJ` that parsers see in `MJ12bot`, is no crawler.
  const named = new Set(
    after.records.flatMap((line) => (line.role === 'user-agent' ? namedToken(line.value).toLowerCase() : [])),
  );
  const isReal = (agent: string): boolean =>
    agent === WILDCARD || named.has(agent.toLowerCase()) || findCrawler(agent) !== undefined;
  const isSaid = (agent: string, gains: boolean): boolean => (gains ? site.openedTo : site.closedTo).includes(agent);
  const weight = (agent: string): number => (agent === WILDCARD ? 2 : Number(reachesMainSearch(agent)));
  const who = (agents: readonly string[]): string => {
    const sorted = [...new Set(agents)].sort((a, b) => weight(b) - weight(a));
    return listed(
      sorted.map((agent) => clipped(agent, 30)),
      1,
    );
  };
  const changes = access
    .filter(({ gains }) => says !== (gains ? 'gain' : 'loss'))
    .map((change) => ({
      ...change,
      agents: change.agents.filter((agent) => isReal(agent) && !isSaid(agent, change.gains)),
    }))
    .filter(({ agents }) => agents.length > 0);
  const ofKind = (gains: boolean): Effect[] => {
    const rows = changes.filter((change) => change.gains === gains);
    const whole = rows.filter(({ extent }) => extent !== 'some');
    const [verb, agents] = [gains ? 'allows' : 'blocks', who(rows.flatMap((row) => row.agents))];
    if (whole.length > 0)
      return [
        {
          text: `${gains ? 'unblocks' : 'blocks'} ${who(whole.flatMap((row) => row.agents))}${whole.length < rows.length ? ', and more' : ''}`,
        },
      ];
    const paths = [...new Set(rows.map(pathOfChange))];
    if (paths.length === 0) return [];
    const isInTitle = paths.length === 1 && title.endsWith(` ${paths[0]}`);
    return [
      {
        text: `${verb} ${isInTitle ? 'it' : clipped(paths[0]!, 28)}${paths.length > 1 ? ` and ${formatNumber(paths.length - 1)} more` : ''}`,
        who: agents,
      },
    ];
  };
  const delayed = (says === 'delay' ? [] : delays).filter(({ agents }) => agents.some(isReal));
  const [seconds] = delayed.map(({ after: each }) => each);
  const delay = delayed.some((each) => each.after !== seconds)
    ? 'changes delays'
    : seconds === undefined
      ? 'ends the delay'
      : `sets a delay of ${seconds} s`;
  return [
    ...ofKind(false),
    ...ofKind(true),
    ...(delayed.length > 0 ? [{ text: delay, who: who(delayed.flatMap(({ agents }) => agents.filter(isReal))) }] : []),
  ];
}
