import { MAIN_SEARCH_ENGINES, reachesMainSearch, tokensOf } from '../../../crawlers/catalogue';
import { endingRules } from '../../../edits/crawlers/layout';
import { LinePatch } from '../../../edits/text/linePatch';
import { accessOf } from '../../../engine/access';
import type { Analysis } from '../../../engine/analysis';
import type { Group } from '../../../engine/groups';
import { matchesEverything } from '../../../engine/matching/rule';
import { readingFor } from '../../../engine/readings';
import { agreeing, clipped, listed } from '../../../english';
import { contentSpan, isRule, lineNumber, nameSpan, valueSpan, type Line } from '../../../syntax/line';
import type { RobotsFile } from '../../../syntax/parse';
import { isJoined } from '../../../syntax/slips';
import { WILDCARD } from '../../../syntax/tokens';
import { describeEnding } from '../../commonFixes';
import { namesOn, quoted } from '../../phrases';
import type { Code, Context, Details, Fix, MeaningCheck } from '../../types';
import { BLOCKS_SEARCH } from './searchAccess';

const code: Code = {
  code: 'merged-groups',
  severity: 'warning',
  description:
    'Crawl-delay or another record stands between User-agent lines, so what looks like two groups is one. It is an error where `*` or a main search engine gets `Disallow: /` that way. Where only a blank line parts them it is information, unless that blocks the site for `*`.',
  bad: 'User-agent: dotbot\nCrawl-delay: 10\n\nUser-agent: GPTBot\nDisallow: /\n',
  good: 'User-agent: dotbot\nUser-agent: GPTBot\nDisallow: /\n',
  fixed: 'User-agent: dotbot\nCrawl-delay: 10\nDisallow:\n\nUser-agent: GPTBot\nDisallow: /\n',
};

/** A place where a run of User-agent lines seems to end. */
interface Gap {
  /** The User-agent lines since the last such place. */
  readonly above: readonly Line[];
  /** The User-agent lines on either side. */
  readonly last: Line;
  readonly below: Line;
  /** The records in the gap; none where it is only blank. */
  readonly records: readonly Line[];
}

function gapsOf({ lines }: RobotsFile, { agents }: Group): Gap[] {
  const isUnbroken = agents.at(-1)!.index - agents[0]!.index < agents.length;
  if (isUnbroken) return [];
  const gaps: Gap[] = [];
  const lastUse = new Map(agents.map((line) => [line.value.toLowerCase(), line.index]));
  let from = 0;
  for (let position = 1; position < agents.length; position++) {
    const [upper, below] = [agents[position - 1]!, agents[position]!];
    if (below.index === upper.index + 1) continue;
    const between = lines.slice(upper.index + 1, below.index);
    const records = between.filter((line) => line.kind === 'record' && (line.hasColon || line.directive));
    if (records.length === 0 && !between.some((line) => line.kind === 'blank')) continue;
    // A name that comes again below gets those rules either way.
    const above = agents
      .slice(from, position)
      .filter((line) => !line.templated && !isJoined(line) && lastUse.get(line.value.toLowerCase())! < below.index);
    if (upper.section === below.section && above.length > 0) gaps.push({ above, last: upper, below, records });
    from = position;
  }
  return gaps;
}

/** The main search engines that are refused the whole site, each with the User-agent lines that it reads. */
type BlockedEngines = ReadonlyMap<string, ReadonlySet<Line>>;

function findBlockedEngines({ analysis, file }: Context): BlockedEngines {
  const engines = file.dynamic
    ? []
    : tokensOf(MAIN_SEARCH_ENGINES).map((token) => ({ token, ...accessOf(analysis, token) }));
  return new Map(
    engines.filter(({ status }) => status === 'blocked').map(({ token, chosen }) => [token, new Set(chosen.agents)]),
  );
}

/** What all the gaps of one group lead to. */
interface Consequence {
  readonly rule: Line | undefined;
  readonly closesSite: boolean;
  readonly blockedEngines: () => BlockedEngines;
}

function consequenceOf({ analysis }: Context, group: Group, blockedEngines: () => BlockedEngines): Consequence {
  const { section } = group.agents.at(-1)!;
  const rules = analysis.standard
    .rulesOfGroup(group)
    .rules.filter(({ line }) => !line.templated && line.section === section);
  const closing = rules.find((rule) => !rule.allow && matchesEverything(rule));
  const rule = closing ?? rules.find(({ allow }) => !allow) ?? rules[0];
  return { rule: rule?.line, closesSite: closing !== undefined, blockedEngines };
}

function describe(
  gap: Gap,
  { rule, closesSite, blockedEngines }: Consequence,
  cause: string,
  mayBeError: boolean,
): Omit<Details, 'span'> {
  const all = namesOn(gap.above);
  const endsHere = (name: string): boolean => gap.records.length > 0 && readingFor(name).runEndsAt !== 'rule';
  const [apart, merged] = [all.filter(endsHere), all.filter((name) => !endsHere(name))];
  const isError = mayBeError && closesSite && merged.some((name) => name === WILDCARD || reachesMainSearch(name));
  const engines = [...(isError ? blockedEngines() : [])]
    .filter(([, lines]) => gap.above.some((line) => lines.has(line)))
    .map(([token]) => token);
  const [next = 'the next crawler'] = namesOn([gap.below]);
  const names = merged.length > 0 ? merged : all;
  const effect = rule
    ? `${listed(names)} also ${agreeing(names, 'gets', 'get')} the ${quoted(rule)} on line ${lineNumber(rule)}`
    : `${listed(names)} ${agreeing(names, 'shares', 'share')} one group with ${next} on line ${lineNumber(gap.below)}, and will get any rule added there`;
  const search =
    engines.length > 0
      ? ` ${engines[0]} is blocked from the whole site${engines.length > 1 ? `, as ${agreeing(engines.slice(1), 'is', 'are')} ${listed(engines.slice(1), 4)}` : ''}.`
      : '';
  const ownWay = apart[0]
    ? `${readingFor(apart[0]).parser} ends the group here, so ${listed(apart)} ${agreeing(apart, 'gets', 'get')} no rule from it.`
    : '';
  const what =
    merged.length > 0
      ? `${cause} does not end a group, so ${effect}.${search} ${ownWay}`.trimEnd()
      : `${ownWay} To most other parsers and testers ${cause} does not end a group, and ${effect}.`;
  return {
    message: `${what} To end the group here, add an Allow or Disallow line, or use the quick fix.`,
    severity: isError ? 'error' : undefined,
    alsoSays: engines.length > 0 ? BLOCKS_SEARCH : undefined,
    related: [
      { span: valueSpan(gap.below), message: 'This line is still in the same group.' },
      ...(rule ? [{ span: contentSpan(rule), message: 'This rule applies to the whole group.' }] : []),
    ],
  };
}

function closing(analysis: Analysis, gaps: readonly Gap[]): Fix {
  const patch = new LinePatch(analysis.file);
  const endings = gaps.map(({ above, last, records }) => {
    const rules = endingRules(analysis, above);
    patch.insertAfter(records.findLast((line) => line.directive?.scope !== 'file') ?? last, rules);
    return describeEnding(rules);
  });
  return { title: `End the group with ${[...new Set(endings)].join(' or ')}`, edits: patch.edits() };
}

function joining(file: RobotsFile, gaps: readonly Gap[]): Fix {
  const blanks = gaps.flatMap(({ last, below }) =>
    file.lines.slice(last.index, below.index).filter((line) => line.kind === 'blank'),
  );
  return {
    title: 'Remove the blank lines, since it is one group',
    edits: blanks.map(({ start, next }) => ({ start, end: next, text: '' })),
  };
}

export const mergedGroups: MeaningCheck = {
  codes: [code],
  run(context) {
    const { file } = context;
    let engines: BlockedEngines | undefined;
    for (const group of context.analysis.standard.grouping.groups) {
      const gaps = gapsOf(file, group);
      if (gaps.length === 0) continue;
      const consequence = consequenceOf(context, group, () => (engines ??= findBlockedEngines(context)));

      for (const gap of gaps) {
        const [record] = gap.records;
        // A misspelt rule has its own diagnostic, whose fix ends the group.
        if (!record || gap.records.some((line) => isRule(context.mistakeIn(line)?.meantAs))) continue;
        const details = describe(gap, consequence, record.directive?.name ?? `"${clipped(record.name)}"`, true);
        context.report(code, record, {
          ...details,
          span: nameSpan(record),
          fixes: () => [closing(context.analysis, [gap])],
        });
      }

      const blanks = gaps.filter((gap) => gap.records.length === 0);
      const general = blanks.find((gap) => namesOn(gap.above).includes(WILDCARD));
      const gap = general ?? blanks[0];
      if (!gap) continue;
      // In a file that is blank between all its lines, a blank line suggests nothing.
      const isAiry = file.lines[group.agents.at(-1)!.index + 1]?.kind === 'blank';
      // In a source there is no blank line to see, and two entries are never meant as one.
      const isSource = context.analysis.origin?.isScript;
      const cause = isSource ? "Next.js writes no line for '' or [], and an entry without paths" : 'A blank line';
      const details = describe(gap, consequence, cause, gap === general && !isAiry);
      const line = gap.last;
      context.report(code, line, {
        ...details,
        severity: details.severity ?? (isSource ? 'warning' : 'information'),
        span: contentSpan(line),
        fixes: () => [closing(context.analysis, blanks), ...(isSource ? [] : [joining(file, blanks)])],
      });
    }
  },
};
