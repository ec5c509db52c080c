// Turns plans into changes to lines, touching as little as it can.

import type { Analysis } from '../../engine/analysis';
import { delayLines, scopedRecords, type Group } from '../../engine/groups';
import { isRule, isRuleToAnyone, type Line } from '../../syntax/line';
import { commentOf, contentOf, textOf, type RobotsFile } from '../../syntax/parse';
import { LinePatch } from '../text/linePatch';
import { departures, luggageOf, type Luggage } from './departures';
import type { GroupPlan } from './groupPlan';
import { COPY_NOTE, copyNote, distinctContents, EMPTY_RULE, EXEMPTION_NOTE, ruleLines } from './layout';
import { holdingsOf, isLineOf, isLineOfAny } from './ownership';
import { placeGroups, type NewGroup } from './trainingSection';

export function rewrite(analysis: Analysis, plans: readonly GroupPlan[]): LinePatch {
  const { file } = analysis;
  const patch = new LinePatch(file);
  const tokens = plans.map((plan) => plan.token);
  const homes = new Map<GroupPlan, Group | undefined>();
  /** For each group, the User-agent lines that leave it, and whose they are. */
  const leaving = new Map<Group, Map<Line, GroupPlan>>();

  for (const plan of plans) {
    const holdings = holdingsOf(analysis, plan.token);
    // Where all the crawlers of a group get their own, the first one stays in its place, under its comments.
    const inherits = ({ agents }: Group): boolean =>
      isLineOf(agents[0]!, plan.token) && agents.every((line) => isLineOfAny(line, tokens));
    const home = plan.ungrouped ? undefined : (holdings.home ?? holdings.groups.find(inherits));
    homes.set(plan, home);
    for (const group of holdings.groups) {
      if (group === home) continue;
      const lines = leaving.get(group) ?? new Map<Line, GroupPlan>();
      for (const line of group.agents) if (isLineOf(line, plan.token)) lines.set(line, plan);
      leaving.set(group, lines);
    }
  }

  const removed = new Map(plans.map((plan): [GroupPlan, Line[]] => [plan, []]));
  for (const [group, agents] of leaving) {
    for (const [line, plan] of departures(file, group, agents)) {
      patch.removeWithComment(line);
      removed.get(plan)!.push(line);
    }
  }

  const newGroups: NewGroup[] = [];
  for (const [plan, home] of homes) {
    if (plan.ungrouped) continue;
    const luggage = luggageOf(file, removed.get(plan)!);
    if (home) rewriteInPlace(patch, home, plan, luggage);
    else
      newGroups.push({
        token: plan.token,
        lines: newGroup(file, plan, luggage),
        isBlock: plan.keptRules.length === 0 && plan.newRules.join() === 'Disallow: /',
      });
  }
  placeGroups(analysis, patch, newGroups);
  return patch;
}

/** The delay comes first and a rule last, so that the group is closed for every parser. */
function newGroup(file: RobotsFile, plan: GroupPlan, luggage: Luggage): string[] {
  const rules = plan.keptRules.filter((line) => line.value !== '');
  const copies = distinctContents(file, [...plan.keptRecords, ...rules]);
  const hasRule = plan.newRules.length > 0 || rules.some((line) => isRule(line.role));
  const heading = luggage.unpackHeading().filter((comment) => comment !== EXEMPTION_NOTE);
  const head = [
    ...heading,
    ...(plan.isExempt ? [EXEMPTION_NOTE] : []),
    luggage.withComment(`User-agent: ${plan.token}`),
  ];
  const body = [
    ...(plan.delay === undefined ? [] : [`Crawl-delay: ${plan.delay}`]),
    ...(plan.copiedFrom && copies.length > 0 ? [copyNote(plan.copiedFrom)] : []),
    ...copies,
    ...plan.newRules,
    ...(hasRule ? [] : [EMPTY_RULE]),
  ].map((content) => luggage.withComment(content));
  return [...head, ...luggage.unpackRest(), ...body];
}

function rewriteInPlace(patch: LinePatch, home: Group, plan: GroupPlan, luggage: Luggage): void {
  const { file } = patch;
  const [agent, ...repeats] = home.agents as [Line, ...Line[]];
  if (agent.value.toLowerCase() !== plan.token.toLowerCase()) patch.setContent(agent, `User-agent: ${plan.token}`);
  for (const line of repeats) patch.remove(line);
  const above = file.lines[agent.index - 1];
  const note = above && textOf(file, above).trim() === EXEMPTION_NOTE ? above : undefined;
  if (plan.isExempt && !note) patch.insertBefore(agent, [EXEMPTION_NOTE]);
  if (note && plan.newRules.includes('Disallow: /')) patch.removeWithComment(note);
  const lastAgent = home.agents.at(-1)!;

  if (plan.delay !== undefined) {
    const delays = delayLines(home);
    const kept = delays.find((line) => line.value === plan.delay) ?? delays[0];
    if (!kept) patch.insertAfter(lastAgent, [`Crawl-delay: ${plan.delay}`]);
    else if (kept.value !== plan.delay) patch.setContent(kept, `${kept.name}: ${plan.delay}`);
    for (const line of delays) if (line !== kept) patch.remove(line);
  }
  const records = new Set(distinctContents(file, home.others));
  patch.insertAfter(
    lastAgent,
    distinctContents(file, plan.keptRecords).filter((content) => !records.has(content)),
  );
  rewriteRules(patch, home, plan, luggage);
  patch.insertAfter(lastAgent, luggage.unpackRest());
}

function rewriteRules(patch: LinePatch, home: Group, plan: GroupPlan, luggage: Luggage): void {
  const { file } = patch;
  const existing = ruleLines(home);
  const wanted = new Set(
    distinctContents(
      file,
      plan.keptRules.filter((line) => line.value !== ''),
    ),
  );
  const staying = existing.filter((line) => wanted.has(contentOf(file, line)));
  for (const line of staying) wanted.delete(contentOf(file, line));
  const added = [...wanted, ...plan.newRules].map((content) => luggage.withComment(content));

  const isClosed = plan.newRules.length > 0 || plan.keptRules.some((line) => line.value !== '' && isRule(line.role));
  const stays = new Set(staying);
  for (const line of existing) if (line.value === '' && added.length === 0 && isRule(line.role)) stays.add(line);
  if (!isClosed && ![...stays].some((line) => isRule(line.role))) added.push(EMPTY_RULE);

  const going = existing.filter((line) => !stays.has(line));
  for (const line of going) patch.remove(line);
  if (staying.length === 0 && going.length > 0) removeCopyNote(patch, home);
  if (added.length === 0) return;
  if (plan.copiedFrom && wanted.size > 0 && staying.length === 0) added.unshift(copyNote(plan.copiedFrom));
  const last = existing.at(-1) ?? scopedRecords(file, home).findLast((line) => !isRuleToAnyone(line));
  const lastAgent = home.agents.at(-1)!;
  patch.insertAfter(last && last.index > lastAgent.index ? last : lastAgent, added);
}

/** Our own note would be false without the copies. */
function removeCopyNote(patch: LinePatch, group: Group): void {
  const { file } = patch;
  for (const line of file.lines.slice(group.agents[0]!.index, group.rules[0]?.index ?? 0)) {
    if (line.kind === 'comment' && COPY_NOTE.test(commentOf(file, line))) patch.removeWithComment(line);
  }
}
