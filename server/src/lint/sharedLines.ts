// One string of a script may write a rule in several groups. A fix of that string is a fix of them all.

import type { Analysis } from '../engine/analysis';
import { isRule, type Line } from '../syntax/line';
import { removal } from './removal';
import type { Fix } from './types';

export function onEveryCopy(analysis: Analysis, fix: Fix): Fix {
  const { origin, records } = analysis;
  if (!origin?.isScript || fix.proof) return fix;
  const copiesOf = (line: Line): Line[] =>
    records.filter(
      (each) =>
        each === line ||
        (isRule(line.role) &&
          each.role === line.role &&
          each.value === line.value &&
          origin.placeOf(each.start) === origin.placeOf(line.start)),
    );
  if (fix.removes) return { ...fix, edits: removal(analysis, [...new Set(fix.removes.flatMap(copiesOf))]).edits };
  const [edit, second] = fix.edits;
  const line = edit && !second && records.find(({ start, end }) => start <= edit.start && edit.end <= end);
  if (!line) return fix;
  const moved = ({ start }: Line): number => start - line.start;
  return {
    ...fix,
    edits: copiesOf(line).map((copy) => ({ ...edit, start: edit.start + moved(copy), end: edit.end + moved(copy) })),
  };
}
