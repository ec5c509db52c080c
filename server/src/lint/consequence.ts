// Every fix is applied to a copy here before it is offered, and the engine's findings go into its title.

import { findCrawler, reachesMainSearch } from '../crawlers/catalogue';
import { applyEdits, type Edit } from '../edits/text/edit';
import { Meaning, type Analysis } from '../engine/analysis';
import { compare, type AccessChange, type Comparison } from '../engine/compare/compare';
import { GUARDED, wholeSiteChange, type WholeSiteChange } from '../engine/compare/wholeSite';
import { ruleCount } from '../engine/interpretation';
import { newOverriders } from '../engine/optOut';
import { capitalised, clipped, counted, listed } from '../english';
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
}

const MOST_EFFECTS = 2;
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

function tryOut(before: Analysis, fix: Fix): (OfferedFix & { closesSite: boolean }) | undefined {
  const { file } = before;
  const text = applyEdits(file.text, fix.edits);
  if (!isTruncated(file) && exceeds(text, CRAWLED_BYTES)) return undefined;
  const after = fix.proof?.after ?? before.withText(text);
  const tokens = fix.proof?.tokens;
  const site = siteChange(before, after, fix);
  const closesSite = site.closedTo.length > 0;
  if (closesSite && fix.isGuess) return undefined;

  const comparison = compare(before, after, { tokens, job: 'fix' });
  // In a template, what else changes depends on how it renders.
  const harms = siteEffects(site, before, after);
  const effects = file.dynamic ? [] : otherEffects(comparison, site, after, fix);
  const overriders = newOverriders(before, after);
  if (overriders.length > 0) effects.push(`overrides the AI training opt-out for ${listed(overriders)}`);
  if (!comparison.exact && !fix.proof)
    effects.push(`may change ${harms.length + effects.length > 0 ? 'more' : 'some results'}`);
  const added = manyRulesAdded(before, after);
  if (added) effects.push(`adds ${counted(added, 'rule')}`);
  // Menus cut a long title at its end, so the whole site comes first.
  const head = harms.length === 0 ? fix.title : (fix.siteTitle ?? `${capitalised(harms.join(', and '))}: ${fix.title}`);
  const isSame = comparison.exact && comparison.access.length + comparison.delays.length === 0;
  return {
    title: effects.length > 0 ? `${head}, which ${effects.join(', and ')}` : head,
    edits: fix.edits,
    // Past the size limit no fix is safe, since any edit moves the limit.
    safe: fix.safe === true && isSame && harms.length + effects.length === 0 && !isTruncated(file),
    closesSite,
  };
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

function siteEffects({ closedTo, openedTo }: WholeSiteChange, before: Meaning, after: Meaning): string[] {
  const who = (tokens: readonly string[]): string => {
    if (!tokens.includes(WILDCARD)) return listed(tokens, Infinity);
    const readsWildcard = (token: string): boolean =>
      [before, after].every((side) => ['wildcard', 'none'].includes(side.readBy(token).groupsFor(token).via));
    const engines = tokens.filter((token) => token !== WILDCARD);
    const named = engines.filter((token, position) => position < 2 || !readsWildcard(token));
    return listed([...named, 'all that read *'], Infinity);
  };
  return [
    ...(closedTo.length > 0 ? [`blocks the whole site for ${who(closedTo)}`] : []),
    ...(openedTo.length > 0 ? [`unblocks the whole site for ${who(openedTo)}`] : []),
  ];
}

function otherEffects({ access, delays }: Comparison, site: WholeSiteChange, after: Meaning, { says }: Fix): string[] {
  // The misspelling that a fix corrects, or the `MJ` that parsers see in `MJ12bot`, is no crawler.
  const named = new Set(
    after.records.flatMap((line) => (line.role === 'user-agent' ? namedToken(line.value).toLowerCase() : [])),
  );
  const isReal = (agent: string): boolean =>
    agent === WILDCARD || named.has(agent.toLowerCase()) || findCrawler(agent) !== undefined;
  const isSaid = (agent: string, gains: boolean): boolean => (gains ? site.openedTo : site.closedTo).includes(agent);
  const weight = (agent: string): number => (agent === WILDCARD ? 2 : Number(reachesMainSearch(agent)));
  const who = (agents: readonly string[]): string =>
    listed(
      agents.toSorted((a, b) => weight(b) - weight(a)).map((agent) => clipped(agent, 30)),
      2,
    );

  const phrase = ({ agents, gains, url, extent }: AccessChange): string => {
    if (extent === 'whole' && !gains) return `blocks every URL for ${who(agents)}`;
    return gains
      ? `opens URLs such as ${clipped(url)} to ${who(agents)}`
      : `blocks URLs such as ${clipped(url)} for ${who(agents)}`;
  };
  const changes = access
    .filter(({ gains }) => says !== (gains ? 'gain' : 'loss'))
    .map((change) => ({
      ...change,
      agents: change.agents.filter((agent) => isReal(agent) && !isSaid(agent, change.gains)),
    }))
    .filter(({ agents }) => agents.length > 0);
  const ofKind = (gains: boolean): string[] => {
    const rows = changes.filter((change) => change.gains === gains);
    const rest = rows.slice(MOST_EFFECTS).flatMap(({ agents }) => agents);
    const more = rest.length > 0 ? [gains ? `opens others to ${who(rest)}` : `blocks others for ${who(rest)}`] : [];
    return [...rows.slice(0, MOST_EFFECTS).map(phrase), ...more];
  };
  const delayed = (says === 'delay' ? [] : delays).flatMap(({ agents, after: seconds }) => {
    const real = agents.filter(isReal);
    if (real.length === 0) return [];
    return seconds === undefined ? `ends the delay of ${who(real)}` : `sets a delay of ${seconds} s for ${who(real)}`;
  });
  return [
    ...ofKind(false),
    ...ofKind(true),
    ...delayed.slice(0, MOST_EFFECTS),
    ...(delayed.length > MOST_EFFECTS ? ['changes more delays'] : []),
  ];
}
