import type { Edit } from '../edits/edit';
import type { Analysis, Policies } from '../policy/analysis';
import type { Budget } from '../policy/budget';
import type { Line, Span } from '../syntax/line';
import type { RobotsFile } from '../syntax/parse';

export const SEVERITIES = ['error', 'warning', 'information', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** One diagnostic code. Its examples run as tests and make up the reference page. */
export interface Code {
  readonly code: string;
  readonly severity: Severity;
  readonly description: string;
  /** Fix-all looks at this code's fixes. */
  readonly hasSafeFix?: true;
  readonly bad: string;
  readonly good: string;
  /** `bad` after its first fix. */
  readonly fixed?: string;
  /** The name of the file that holds `bad`, where that matters. */
  readonly badFileName?: string;
  /** `bad` in words, where it cannot be printed. */
  readonly badInWords?: string;
}

/** A change that a check proposes. `consequence.ts` tries it, and adds what it does to its title. */
export interface Fix {
  /** What it does to the text. It claims nothing about crawlers. */
  readonly title: string;
  readonly edits: readonly Edit[];
  /** Loses nothing that a person would miss, so fix-all may apply it if it also changes nothing for crawlers. */
  readonly safe?: boolean;
  /** A guess at what a small slip meant. Nobody slips on the way to closing a site, so it is dropped if it would. */
  readonly isGuess?: boolean;
  /** Set where the edit engine has proved that only these crawlers change. */
  readonly proof?: { readonly after: Policies; readonly tokens: readonly string[] };
  /** The kind of change that the title itself stands for, as "Block" does for a loss. */
  readonly says?: 'loss' | 'gain' | 'delay';
}

/** Something to offer that is no edit of this file. */
export interface Offer {
  readonly kind: 'add-token' | 'server-block';
  readonly token: string;
}

export interface Details {
  readonly span: Span;
  readonly message: string;
  readonly severity?: Severity;
  readonly tag?: 'faded' | 'struck';
  readonly related?: readonly { readonly span: Span; readonly message: string }[];
  /** Built only when someone asks. */
  readonly fixes?: () => Fix[];
  readonly offer?: Offer;
}

export interface Finding {
  readonly code: string;
  readonly severity: Severity;
  readonly line: Line;
  readonly details: Details;
}

export interface Context {
  readonly analysis: Analysis;
  readonly file: RobotsFile;
  readonly fileName: string | undefined;
  /** The encoding that the editor read the file with, where it tells. */
  readonly encoding: string | undefined;
  /** The user's own tokens, in lower case. */
  readonly knownTokens: ReadonlySet<string>;
  /** Shared by the checks that compare rules with each other. */
  readonly budget: Budget;
  /** Reports a finding on a line. */
  report(code: Code, line: Line, details: Details): void;
  /** Reports the line's mistake, after which `isPlain` is false for it: one mistake gives one diagnostic. */
  claim(code: Code, line: Line, details: Details): void;
  /** The line has no template expression, and no mistake so far. */
  isPlain(line: Line): boolean;
  hasReported(code: string, severity: Severity): boolean;
}

/** One diagnostic, or one close family. */
export interface Check {
  readonly codes: readonly Code[];
  /** Also runs on text that is no robots.txt. */
  readonly always?: boolean;
  run(context: Context): void;
}
