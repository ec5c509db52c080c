import type { Line } from '../../syntax/line';

/** What one crawler's group should hold after an edit. */
export interface GroupPlan {
  readonly token: string;
  /** Rules that it should keep or copy. All its other rules go. */
  readonly keptRules: readonly Line[];
  readonly newRules: readonly string[];
  /** Records other than rules and Crawl-delay that it should keep or copy. */
  readonly keptRecords: readonly Line[];
  /** The value of its one Crawl-delay. */
  readonly delay: string | undefined;
  /** The group that the kept lines are copies of, where that is not its own. */
  readonly copiedFrom: string | undefined;
  /** It should have no group at all. */
  readonly ungrouped?: boolean;
  /** Its group takes it out of the opt-out from AI training, and a comment says that this is meant. */
  readonly isExempt?: boolean;
}

export type RuleChange = Pick<GroupPlan, 'keptRules' | 'newRules'>;
