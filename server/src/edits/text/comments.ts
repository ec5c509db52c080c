// Which comments belong to which lines, to a reader's eye.

import type { Line } from '../../syntax/line';
import { commentOf, type RobotsFile } from '../../syntax/parse';
import { WILDCARD } from '../../syntax/tokens';

/** `# START YOAST BLOCK`, `# END Cloudflare Managed Content`: a tool rewrites what stands between two of these. */
const MARKER =
  /^#[\s#=*-]*((START|BEGIN|END)\b|([Ss]tart|[Bb]egin|[Ee]nd)\b.*\b([Bb]lock|[Ss]ection|[Mm]anaged|[Gg]enerated)\b)/;
export const TRAINING_HEADING = '# Opt-out from AI training';

const RULER = /^#[\s#=*-]*$/;
const FOR_THE_FILE = /^#\s*robotstxt-disable-file\b/i;
const ABOUT_THE_FILE = /copyright|©|\(c\)|robots\.txt|generated|last (updated|modified)|contact|licen[cs]e/i;
const ABOUT_SEVERAL = /\b(bots|crawlers|agents|scrapers|spiders|robots|engines|tools)\b/i;
const DISABLED_RECORD = /^#+\s*(user-agent|disallow|allow|crawl-delay|sitemap)\s*:/i;

export const isMarker = (file: RobotsFile, line: Line): boolean =>
  line.kind === 'comment' && MARKER.test(commentOf(file, line));

/** A comment that may leave or move with the lines beside it. */
export function isLooseComment(file: RobotsFile, line: Line | undefined): line is Line {
  return (
    line?.kind === 'comment' &&
    !line.templated &&
    !isMarker(file, line) &&
    !FOR_THE_FILE.test(commentOf(file, line)) &&
    commentOf(file, line).trimEnd() !== TRAINING_HEADING
  );
}

const isDisabledRecord = (file: RobotsFile, line: Line): boolean => DISABLED_RECORD.test(commentOf(file, line));

/** The comment lines directly above a line that are about it. A rule that is commented out is about the group above. */
export function headingOf(file: RobotsFile, line: Line): Line[] {
  const { lines } = file;
  let first = line.index;
  while (isLooseComment(file, lines[first - 1]) && !isDisabledRecord(file, lines[first - 1]!)) first--;
  // What opens the file and speaks of the file is its header, and no heading.
  if (first === 0)
    first = lines.slice(0, line.index).findLastIndex((each) => ABOUT_THE_FILE.test(commentOf(file, each))) + 1;
  // A line of dashes under a marker is part of the marker.
  if (lines[first - 1] && isMarker(file, lines[first - 1]!))
    while (first < line.index && RULER.test(commentOf(file, lines[first]!))) first++;
  return lines.slice(first, line.index);
}

/** `# AI crawlers` above one group also heads the next, unless that has a heading of its own. */
export function headsNextGroup(file: RobotsFile, heading: readonly Line[], last: Line): boolean {
  let below = last.index + 1;
  while (file.lines[below]?.kind === 'blank') below++;
  const next = file.lines[below];
  return (
    next?.role === 'user-agent' &&
    next.value !== WILDCARD &&
    heading.some((line) => ABOUT_SEVERAL.test(commentOf(file, line)))
  );
}

/** The comment lines directly below a group's last line that head nothing else. */
export function footOf(file: RobotsFile, last: Line): Line[] {
  const { lines } = file;
  let end = last.index + 1;
  while (isLooseComment(file, lines[end]) && !/^#+\s*(user-agent|sitemap)\s*:/i.test(commentOf(file, lines[end]!)))
    end++;
  const below = lines[end];
  const foreign = below && below.kind !== 'blank' ? headingOf(file, below).length : 0;
  return lines.slice(last.index + 1, Math.max(last.index + 1, end - foreign));
}

export function hasMarkerBetween(file: RobotsFile, upper: Line, lower: Line): boolean {
  return markersOf(file).some(({ index }) => index > upper.index && index < lower.index);
}

const markers = new WeakMap<RobotsFile, readonly Line[]>();

function markersOf(file: RobotsFile): readonly Line[] {
  if (!markers.has(file))
    markers.set(
      file,
      file.lines.filter((line) => isMarker(file, line)),
    );
  return markers.get(file)!;
}

/** Between two markers, where the tool that wrote them may write again. */
export const isInMarkedBlock = (file: RobotsFile, line: Line): boolean =>
  markersOf(file).filter(({ index }) => index < line.index).length % 2 === 1;
