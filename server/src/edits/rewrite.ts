// Turns goals into changes to lines, touching as little as it can.

import type { Analysis } from '../policy/analysis';
import { delayLines, type Group } from '../policy/groups';
import { isRule, isRuleToAnyone, type Line } from '../syntax/line';
import { commentOf, contentOf, type RobotsFile } from '../syntax/parse';
import { departures, luggageOf, type Luggage } from './departures';
import type { Goal } from './goal';
import { appendGroups, COPY_NOTE, copyNote, distinctContents, EMPTY_RULE, ruleLines, scopedRecords } from './layout';
import { LinePatch } from './linePatch';
import { holdingsOf, isLineOf, isLineOfAny } from './ownership';

export function rewrite(analysis: Analysis, goals: readonly Goal[]): LinePatch {
  const { file } = analysis;
  const patch = new LinePatch(file);
  const tokens = goals.map((goal) => goal.token);
  const homes = new Map<Goal, Group | undefined>();
  /** For each group, the User-agent lines that leave it, and whose they are. */
  const leaving = new Map<Group, Map<Line, Goal>>();

  for (const goal of goals) {
    const holdings = holdingsOf(analysis, goal.token);
    // Where all the crawlers of a group get their own, the first one stays in its place, under its comments.
    const inherits = ({ agents }: Group): boolean =>
      isLineOf(agents[0]!, goal.token) && agents.every((line) => isLineOfAny(line, tokens));
    const home = goal.ungrouped ? undefined : (holdings.home ?? holdings.groups.find(inherits));
    homes.set(goal, home);
    for (const group of holdings.groups) {
      if (group === home) continue;
      const lines = leaving.get(group) ?? new Map<Line, Goal>();
      for (const line of group.agents) if (isLineOf(line, goal.token)) lines.set(line, goal);
      leaving.set(group, lines);
    }
  }

  const removed = new Map(goals.map((goal): [Goal, Line[]] => [goal, []]));
  for (const [group, agents] of leaving) {
    for (const [line, goal] of departures(file, group, agents)) {
      patch.removeWithComment(line);
      removed.get(goal)!.push(line);
    }
  }

  const newGroups: string[][] = [];
  for (const [goal, home] of homes) {
    if (goal.ungrouped) continue;
    const luggage = luggageOf(file, removed.get(goal)!);
    if (home) rewriteInPlace(patch, home, goal, luggage);
    else newGroups.push(newGroup(file, goal, luggage));
  }
  appendGroups(analysis, patch, newGroups);
  return patch;
}

/** The delay comes first and a rule last, so that the group is closed for every parser. */
function newGroup(file: RobotsFile, goal: Goal, luggage: Luggage): string[] {
  const rules = goal.keptRules.filter((line) => line.value !== '');
  const copies = distinctContents(file, [...goal.keptRecords, ...rules]);
  const hasRule = goal.newRules.length > 0 || rules.some((line) => isRule(line.role));
  const head = [...luggage.unpackHeading(), luggage.withComment(`User-agent: ${goal.token}`)];
  const body = [
    ...(goal.delay === undefined ? [] : [`Crawl-delay: ${goal.delay}`]),
    ...(goal.copiedFrom && copies.length > 0 ? [copyNote(goal.copiedFrom)] : []),
    ...copies,
    ...goal.newRules,
    ...(hasRule ? [] : [EMPTY_RULE]),
  ].map((content) => luggage.withComment(content));
  return [...head, ...luggage.unpackRest(), ...body];
}

function rewriteInPlace(patch: LinePatch, home: Group, goal: Goal, luggage: Luggage): void {
  const { file } = patch;
  const [agent, ...repeats] = home.agents as [Line, ...Line[]];
  if (agent.value.toLowerCase() !== goal.token.toLowerCase()) patch.setContent(agent, `User-agent: ${goal.token}`);
  for (const line of repeats) patch.remove(line);
  const lastAgent = home.agents.at(-1)!;

  if (goal.delay !== undefined) {
    const delays = delayLines(home);
    const kept = delays.find((line) => line.value === goal.delay) ?? delays[0];
    if (!kept) patch.insertAfter(lastAgent, [`Crawl-delay: ${goal.delay}`]);
    else if (kept.value !== goal.delay) patch.setContent(kept, `${kept.name}: ${goal.delay}`);
    for (const line of delays) if (line !== kept) patch.remove(line);
  }
  const records = new Set(distinctContents(file, home.others));
  patch.insertAfter(
    lastAgent,
    distinctContents(file, goal.keptRecords).filter((content) => !records.has(content)),
  );
  rewriteRules(patch, home, goal, luggage);
  patch.insertAfter(lastAgent, luggage.unpackRest());
}

function rewriteRules(patch: LinePatch, home: Group, goal: Goal, luggage: Luggage): void {
  const { file } = patch;
  const existing = ruleLines(home);
  const wanted = new Set(
    distinctContents(
      file,
      goal.keptRules.filter((line) => line.value !== ''),
    ),
  );
  const staying = existing.filter((line) => wanted.has(contentOf(file, line)));
  for (const line of staying) wanted.delete(contentOf(file, line));
  const added = [...wanted, ...goal.newRules].map((content) => luggage.withComment(content));

  const isClosed = goal.newRules.length > 0 || goal.keptRules.some((line) => line.value !== '' && isRule(line.role));
  const stays = new Set(staying);
  for (const line of existing) if (line.value === '' && added.length === 0 && isRule(line.role)) stays.add(line);
  if (!isClosed && ![...stays].some((line) => isRule(line.role))) added.push(EMPTY_RULE);

  const going = existing.filter((line) => !stays.has(line));
  for (const line of going) patch.remove(line);
  if (staying.length === 0 && going.length > 0) removeCopyNote(patch, home);
  if (added.length === 0) return;
  if (goal.copiedFrom && wanted.size > 0 && staying.length === 0) added.unshift(copyNote(goal.copiedFrom));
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
