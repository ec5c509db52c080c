import { isForStaging } from '../syntax/fileNames';
import { foreignFormat, type ForeignFormat } from '../syntax/foreign';
import type { Line } from '../syntax/line';
import { parse, type RobotsFile } from '../syntax/parse';
import { formGroups, groupsAsStandard } from './groups';
import { Interpretation } from './interpretation';
import { ALL_READINGS, readingFor, STANDARD, type Reading } from './readings';

/** What a list of records means under each reading. Each interpretation is built once, when first asked for. */
export class Meaning {
  private readonly built = new Map<Reading, Interpretation>();
  protected unknownLines: readonly Line[] = [];
  private standardOne: Interpretation | undefined;

  constructor(readonly records: readonly Line[]) {}

  get standard(): Interpretation {
    return (this.standardOne ??= new Interpretation(formGroups(this.records, STANDARD), STANDARD));
  }

  under(reading: Reading): Interpretation {
    const { standard, records } = this;
    let interpretation = reading === STANDARD ? standard : this.built.get(reading);
    if (!interpretation) {
      const grouping = groupsAsStandard(reading, standard.grouping) ? standard.grouping : formGroups(records, reading);
      this.built.set(reading, (interpretation = new Interpretation(grouping, reading, standard)));
    }
    return interpretation;
  }

  /** As this crawler reads it. */
  readBy(token: string): Interpretation {
    return this.under(readingFor(token));
  }

  /** A line of a source whose unknown value may change what this crawler gets. */
  doubtAbout(token: string): Line | undefined {
    return this.lineConcerning(token, this.unknownLines);
  }

  protected lineConcerning(token: string, unknown: readonly Line[]): Line | undefined {
    if (unknown.length === 0) return undefined;
    const { groups } = this.readBy(token).groupsFor(token);
    const isIn = (line: Line): boolean =>
      groups.some(({ rules, others }) => rules.includes(line) || others.includes(line));
    return unknown.find((line) => line.role === 'user-agent' || !line.directive || isIn(line));
  }

  /** The readings under which a change has to hold: all but the variants that make no difference here. */
  get readings(): Reading[] {
    const countOf = (reading: Reading): number => this.under(reading).grouping.groups.length;
    // A variant only splits groups, so as many groups are the same groups.
    return ALL_READINGS.filter((reading) => !reading.variantOf || countOf(reading) !== countOf(reading.variantOf));
  }
}

/** Of text that a template or a script writes. */
export interface Origin {
  readonly isScript: boolean;
  /** Names the branch, such as "in production"; empty where there is only one. */
  readonly label: string;
  /** It is taken to be for a site that should stay out of search. That may be a guess, so no proof rests on it. */
  readonly isStaging: boolean;
  /** Where the source writes the text at this offset. */
  placeOf(offset: number): number;
  rowAt(offset: number): number;
  /** The default of an unknown value in the line that starts here. */
  fallbackAt(offset: number): string | undefined;
}

function unknownLinesOf({ dynamic, lines, controlLines }: RobotsFile): Line[] {
  const control = new Set(controlLines);
  return dynamic
    ? lines.filter((line) => control.has(line) || (line.templated && line.directive?.scope === 'group'))
    : [];
}

/** One version of one text, shared by every feature. */
export class Analysis extends Meaning {
  readonly file: RobotsFile;
  readonly foreign: ForeignFormat | undefined;

  constructor(
    text: string,
    readonly fileName?: string,
    readonly origin?: Origin,
  ) {
    const file = parse(text, fileName);
    super(file.records);
    this.file = file;
    if (origin) for (const line of file.lines) line.row = origin.rowAt(line.contentStart);
    if (origin) this.unknownLines = unknownLinesOf(file);
    this.foreign = foreignFormat(file, fileName);
  }

  get isForStaging(): boolean {
    return this.origin?.isStaging === true || isForStaging(this.fileName ?? '');
  }

  /** A template that is taken as written gets answers, but no check may pass on one that a tag could change. */
  tagThatMayChange(token: string): Line | undefined {
    return this.lineConcerning(token, unknownLinesOf(this.file));
  }

  /** Another version of the same file. */
  withText(text: string): Analysis {
    return new Analysis(text, this.fileName);
  }
}
