import { foreignFormat, type ForeignFormat } from '../syntax/foreign';
import type { Line } from '../syntax/line';
import { parse, type RobotsFile } from '../syntax/parse';
import { formGroups } from './groups';
import { Policy } from './policy';
import { DELAY_ENDS_RUN, GOOGLE, readingFor, SCRAPY_GROUPS, STANDARD, type Reading } from './reading';

/** The policies of a list of records, each built once and on demand. */
export class Policies {
  private readonly built = new Map<Reading, Policy>();

  constructor(readonly records: readonly Line[]) {}

  under(reading: Reading): Policy {
    let policy = this.built.get(reading);
    if (!policy) {
      const groupsAlike = reading === GOOGLE && !this.standard.grouping.hasDisputedName;
      policy = new Policy(groupsAlike ? this.standard.grouping : formGroups(this.records, reading), reading);
      this.built.set(reading, policy);
    }
    return policy;
  }

  get standard(): Policy {
    return this.under(STANDARD);
  }

  /** The policy as this crawler reads it. */
  readBy(token: string): Policy {
    return this.under(readingFor(token));
  }

  /** The readings under which a change has to hold. */
  get readings(): Reading[] {
    return this.standard.grouping.hasSplitRun ? [STANDARD, GOOGLE, DELAY_ENDS_RUN, SCRAPY_GROUPS] : [STANDARD, GOOGLE];
  }
}

/** One version of one text, shared by every feature. */
export class Analysis extends Policies {
  readonly file: RobotsFile;
  readonly foreign: ForeignFormat | undefined;

  constructor(
    text: string,
    readonly fileName?: string,
  ) {
    const file = parse(text, fileName);
    super(file.records);
    this.file = file;
    this.foreign = foreignFormat(file, fileName);
  }

  /** Another version of the same file. */
  withText(text: string): Analysis {
    return new Analysis(text, this.fileName);
  }
}
