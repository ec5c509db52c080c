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
    if (this.unknownLines.length === 0) return undefined;
    const { groups } = this.readBy(token).groupsFor(token);
    const isIn = (line: Line): boolean =>
      groups.some(({ rules, others }) => rules.includes(line) || others.includes(line));
    return this.unknownLines.find((line) => line.role === 'user-agent' || !line.directive || isIn(line));
  }

  /** The readings under which a change has to hold: all but the variants that make no difference here. */
  get readings(): Reading[] {
    const countOf = (reading: Reading): number => this.under(reading).grouping.groups.length;
    // A variant only splits groups, so as many groups are the same groups.
    return ALL_READINGS.filter((reading) => !reading.variantOf || countOf(reading) !== countOf(reading.variantOf));
  }
}

/** Of text that a Next.js source writes. */
export interface Origin {
  rowAt(offset: number): number;
  /** When it is this text; empty where it always is. */
  readonly condition: string;
  /** Changes whenever the source may write something else that this text does not show. */
  readonly rest: string;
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
    if (origin) for (const line of file.lines) line.row = origin.rowAt(line.start);
    if (origin && file.dynamic)
      this.unknownLines = file.lines.filter((line) => line.templated && line.directive?.scope !== 'file');
    this.foreign = foreignFormat(file, fileName);
  }

  /** Another version of the same file. */
  withText(text: string): Analysis {
    return new Analysis(text, this.fileName);
  }
}
