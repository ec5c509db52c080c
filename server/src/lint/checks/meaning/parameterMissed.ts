import { laterParameter } from '../../../edits/typedPaths';
import { verdictOn } from '../../../engine/interpretation';
import { clipped } from '../../../english';
import { contentSpan } from '../../../syntax/line';
import type { Code, MeaningCheck } from '../../types';

const COLOR = 'User-agent: *\nDisallow: /*?color=\n';

const missed: Code = {
  code: 'parameter-missed',
  severity: 'hint',
  description:
    'A rule such as `/*?color=` matches only the first parameter of a URL, so `?size=m&color=red` stays allowed.',
  bad: COLOR,
  good: 'User-agent: *\nDisallow: /*?*color=\n',
  fixed: `${COLOR}Disallow: /*&color=\n`,
};

/** Each costs a search through the group's rules. */
const MOST_CHECKED = 300;

export const parameterMissed: MeaningCheck = {
  codes: [missed],
  isTidying: true,
  run({ analysis: { standard }, file, isReliable, report }) {
    let checked = 0;
    for (const group of standard.grouping.groups)
      for (const line of group.rules) {
        const later = line.role === 'disallow' && line.value.includes('*?') && laterParameter(line.value);
        if (!later || !isReliable(line) || checked++ >= MOST_CHECKED) continue;
        const named = standard.named(group.agents[0]!.value);
        const rules = standard.rulesOf(named?.groups ?? [group]);
        const url = later.replace(/\$$/, '').replace(/\*&/, '?a=b&').replaceAll('*', '').replace(/^\/?/, '/');
        const { allowed, rule } = verdictOn(url, rules, standard.reading);
        // An Allow for the parameter is a choice.
        if (!allowed || /[?&=]/.test(rule?.line.value ?? '')) continue;
        const lineEnd = { start: line.end, end: line.end };
        report(missed, line, {
          span: contentSpan(line),
          message: `This rule matches only where the parameter comes first in the URL. Add ${clipped(later)} for where it comes after another.`,
          fixes: () => [
            {
              title: `Add Disallow: ${clipped(later)}`,
              kind: 'parameter',
              edits: [{ ...lineEnd, text: `${file.eol}Disallow: ${later}` }],
            },
          ],
        });
      }
  },
};
