import type { Analysis } from '../../engine/analysis';
import { READINGS } from '../../engine/readings';
import { CRAWLED_BYTES, exceeds } from '../../syntax/limits';
import type { Line } from '../../syntax/line';
import { isInControlFlow, isTruncated, textOf, type RobotsFile } from '../../syntax/parse';
import { headingOf, isMarker, TRAINING_HEADING } from './comments';
import { UserError } from '../../userError';
import { applyEdits, type Edit } from './edit';

const TOO_LARGE = 'Formatting would move the 512,000-byte limit to another line. Shorten the file first.';

/** A space more or less in a longer line moves the place where some parser cuts it. */
const LONGEST_LINE = (Math.min(...READINGS.map(({ lineBytes }) => lineBytes)) - 8) / 3;

/** Edits that tidy the text and change no verdict. Each stays within one line or one run of blank lines. */
export function format(analysis: Analysis): Edit[] {
  const { file, foreign } = analysis;
  if (foreign) throw new UserError(`This text is ${foreign}, not a plain robots.txt in UTF-8.`);
  if (isTruncated(file)) throw new UserError(TOO_LARGE);

  const edits: Edit[] = [];
  const groupStarts = findGroupStarts(analysis);
  const setGap = (start: number, end: number, text: string): void => {
    if (end - start !== text.length || !file.text.startsWith(text, start)) edits.push({ start, end, text });
  };
  const breakOf = (line: Line): string => file.text.slice(line.end, line.next) || file.eol;

  let previous: Line | undefined;
  for (const line of file.lines) {
    if (line.kind === 'blank' && !isFrozen(file, line)) continue;
    const gapStart = previous?.next ?? file.lines[0]!.start;
    const wantsBlank =
      gapStart < line.start ||
      (groupStarts.has(line) && !line.templated && previous?.kind !== 'front-matter' && !previous?.templated);
    const blank = previous && wantsBlank ? breakOf(previous) : '';
    // At the very top, dashes would become front matter and a stray BOM a real one.
    if (previous || !/^(---|\uFEFF)/.test(textOf(file, line))) setGap(gapStart, line.start, blank);
    if (!isFrozen(file, line)) {
      // Inside a template's control flow, indentation shows what belongs to which branch.
      const indent = isInControlFlow(file, line) ? textOf(file, { start: line.start, end: line.contentStart }) : '';
      const tidied = tidy(file, line);
      setGap(line.start, line.end, indent ? indent + tidied.trimStart() : tidied);
    }
    previous = line;
  }
  if (previous?.next === previous?.end && previous && previous.kind !== 'blank')
    setGap(previous.end, previous.end, file.eol);
  else setGap(previous?.next ?? file.lines[0]!.start, file.text.length, '');

  if (exceeds(applyEdits(file.text, edits), CRAWLED_BYTES)) throw new UserError(TOO_LARGE);
  return edits;
}

/** Lines whose every character may matter. */
function isFrozen(file: RobotsFile, line: Line): boolean {
  if (line.templated || line.kind === 'front-matter' || line.end - line.start > LONGEST_LINE) return true;
  return line.contentEnd < line.commentStart && file.text.slice(line.contentEnd, line.commentStart).includes('\0');
}

/** Where a group starts for every parser, so that merged groups never come to look separate. */
function findGroupStarts(analysis: Analysis): Set<Line> {
  const groupings = new Set(READINGS.map((reading) => analysis.under(reading).grouping));
  const firstLines = [...groupings].map(({ groups }) => new Set(groups.map((group) => group.agents[0])));
  const starts = analysis.standard.grouping.groups.slice(1).map((group) => group.agents[0]!);
  return new Set(
    starts.filter((line) => firstLines.every((lines) => lines.has(line))).map((line) => topOf(analysis.file, line)),
  );
}

/** The line's heading, with a marker that opens a block above that. */
function topOf(file: RobotsFile, line: Line): Line {
  const top = headingOf(file, line)[0] ?? line;
  let above = top.index - 1;
  while (file.lines[above]?.kind === 'comment' && !/[a-z]/i.test(textOf(file, file.lines[above]!))) above--;
  const marker = file.lines[above];
  if (marker && textOf(file, marker).trim() === TRAINING_HEADING) return marker;
  return marker && isMarker(file, marker) && !/^\W*end\b/i.test(textOf(file, marker)) ? marker : top;
}

function tidy(file: RobotsFile, line: Line): string {
  const comment = file.text.slice(line.commentStart, line.end).trimEnd();
  if (line.kind === 'comment') return comment;
  // A mistake stays as it is, for its diagnostic and its fix.
  if (!line.directive || !line.hasColon)
    return textOf(file, { start: line.start, end: comment ? line.commentStart : line.contentEnd }) + comment;
  const name = line.name.toLowerCase() === line.directive.name.toLowerCase() ? line.directive.name : line.name;
  // A # that touches the value may be a cut path, which a space would hide.
  const gap = comment && (line.contentEnd < line.commentStart || !line.value) ? ' ' : '';
  return `${name}:${line.value ? ' ' : ''}${line.value}${gap}${comment}`;
}
