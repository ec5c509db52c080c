// What the panel and its page say to each other.

import type {
  CompareResult,
  ExpectEntry,
  Flip,
  Overview,
  Selection,
  Step,
  TrafficOrder,
  TrafficPattern,
  TrafficReport,
  UrlReport,
} from '../../../server/src/protocol';

export type BaselineKind = 'saved' | 'commit' | 'file' | 'live';

/**
 * For each tab: what the user can do there, what its controls show, and what the server answers.
 * A new tab is an entry here, a `Question` in `questions/list.ts` and a `View` in `view/main.ts`.
 */
interface Tabs {
  overview: { action: never; form: null; answer: Overview };
  urls: {
    action:
      | { readonly type: 'list'; readonly list: string }
      | { readonly type: 'agent'; readonly agent: string }
      | { readonly type: 'more' | 'pickSource' | 'readAgain' | 'dropSource' }
      | { readonly type: 'agree'; readonly hosts: readonly string[] };
    form: { readonly source?: string };
    answer: { readonly report: UrlReport; readonly tokens: readonly string[] };
  };
  changes: {
    action: { readonly kind: BaselineKind | 'allPages' };
    form: { readonly kind: BaselineKind };
    answer: { readonly comparison: CompareResult; readonly baseline: string };
  };
  traffic: {
    action:
      | { readonly type: 'pickLog' | 'readAgain' | 'close' | 'verify' | 'more' | 'pickFile' }
      | { readonly type: 'order'; readonly order: TrafficOrder }
      | { readonly type: 'step'; readonly step: Step }
      | { readonly type: 'pattern'; readonly pattern: TrafficPattern; readonly token?: string | undefined };
    form: { readonly hasLog: boolean };
    answer: {
      readonly report: TrafficReport;
      readonly order: TrafficOrder;
      /** The robots.txt that crawlers are judged by. */
      readonly file: string | undefined;
      readonly isVerifying: boolean;
    };
  };
}

export type Tab = keyof Tabs;
export type TabAction<T extends Tab> = Tabs[T]['action'];
export type Form<T extends Tab> = Tabs[T]['form'];
export type Answer<T extends Tab> = Tabs[T]['answer'];

/** Why there is no answer for now, where nothing has gone wrong. */
export interface Waiting {
  readonly waiting: string;
}

export type Outcome<T extends Tab> = { readonly answer: Answer<T> } | { readonly error: string } | Waiting;

export type FileCommand = 'undo' | 'redo' | 'save';

export type FromView =
  | { readonly type: 'ready' }
  | { readonly type: 'tab'; readonly tab: Tab }
  | { readonly type: 'branch'; readonly label: string }
  | { readonly type: 'reveal'; readonly line: number }
  | { readonly type: 'edit'; readonly selection: Selection }
  | { readonly type: 'flip'; readonly flips: readonly Flip[] }
  | { readonly type: 'expect'; readonly entry: ExpectEntry }
  | { readonly type: 'file'; readonly command: FileCommand }
  | { [T in Tab]: { readonly type: 'act'; readonly tab: T; readonly action: TabAction<T> } }[Tab];

export interface Update<T extends Tab> {
  readonly type: 'update';
  readonly tab: T;
  /** Absent while there is no file to ask about. */
  readonly form?: Form<T>;
  readonly outcome: Outcome<T>;
}

export type ToView =
  | { readonly type: 'show'; readonly tab: Tab; readonly focus: boolean }
  /** None where the file writes only one text. */
  | { readonly type: 'branches'; readonly labels: readonly string[]; readonly shown?: string }
  /** The texts of input boxes, by id. */
  | { readonly type: 'typed'; readonly texts: Readonly<Record<string, string>> }
  /** Why the last action failed; absent once there is another. */
  | { readonly type: 'failure'; readonly message?: string }
  | Update<Tab>;
