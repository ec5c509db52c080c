import type { Edit } from '../edits/text/edit';
import type { Analysis, Meaning } from '../engine/analysis';
import type { Budget } from '../engine/budgets';
import type { Expectation } from '../engine/expectations';
import type { Surroundings } from '../inputs/site/site';
import { type Production } from '../sources/conditions';
import type { Role } from '../syntax/directives';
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
  /** What the project expects in the examples. */
  readonly expectations?: readonly Expectation[];
  /** The files around the examples, by their paths. */
  readonly site?: Readonly<Record<string, string>>;
  /** Where among those files the examples lie. */
  readonly folder?: string;
  /** `bad` in words, where it cannot be printed. */
  readonly badInWords?: string;
}

/** A change that a check proposes. `consequence.ts` tries it, and adds what it does to its title. */
export interface Fix {
  /** What it does to the text. It claims nothing about crawlers. */
  readonly title: string;
  /** Takes its place where the whole site changes for a main search engine, and says so itself. */
  readonly siteTitle?: string;
  readonly edits: readonly Edit[];
  /** Loses nothing that a person would miss, so fix-all may apply it if it also changes nothing for crawlers. */
  readonly safe?: boolean;
  /** A guess at what a small slip meant. Nobody slips on the way to closing a site, so it is dropped if it would. */
  readonly isGuess?: boolean;
  /** Set where the edit engine has proved that only these crawlers change. */
  readonly proof?: { readonly after: Meaning; readonly tokens: readonly string[] };
  /** Findings of one code whose first fixes are of one kind can be fixed all at once. */
  readonly kind?: string | undefined;
  /** It only removes these lines. Such fixes are joined by their lines, since together they may empty a group. */
  readonly removes?: readonly Line[];
  /** The kind of change that the title itself stands for, as "Block" does for a loss. */
  readonly says?: 'loss' | 'gain' | 'delay';
}

/** Something to offer that is no edit of this file. */
export type Offer =
  | { readonly kind: 'add-token' | 'server-block'; readonly token: string }
  | { readonly kind: 'production'; readonly entries: Production };

export interface Details {
  readonly span: Span;
  readonly message: string;
  readonly severity?: Severity;
  readonly tag?: 'faded' | 'struck';
  /** Places in this file, or other files. */
  readonly related?: readonly (({ readonly span: Span } | { readonly uri: string }) & { readonly message: string })[];
  /** Built only when someone asks. */
  readonly fixes?: () => Fix[];
  readonly offer?: Offer;
  /** The one that fails. */
  readonly expectation?: Expectation;
  /** A code whose finding this message makes needless. */
  readonly alsoSays?: Code | undefined;
}

export interface Finding {
  readonly code: string;
  readonly severity: Severity;
  readonly line: Line;
  readonly details: Details;
}

/**
 * Where in a line a mistake lies, from the outside in. A line shows only its outermost mistake, since the others
 * may follow from it: with a no-break space before `Disallow`, the name is unknown too.
 */
export const PARTS = ['end-of-file', 'bytes', 'characters', 'line-break', 'name', 'value'] as const;
export type Part = (typeof PARTS)[number];

/** What is wrong with how one line is written. */
export interface Mistake extends Details {
  readonly code: Code;
  /** The line may well be meant as it stands, as one with an unknown token may. */
  readonly mayBeMeant?: true;
  /** What the line was meant to be, where its name is at fault. */
  readonly meantAs?: Role | undefined;
}

/** What every check may read. */
export interface Input {
  readonly analysis: Analysis;
  readonly file: RobotsFile;
  /** The encoding that the editor read the file with, where it tells. */
  readonly encoding: string | undefined;
  /** The user's own tokens, in lower case. */
  readonly knownTokens: ReadonlySet<string>;
}

export interface LineContext extends Input {
  flag(line: Line, mistake: Mistake): void;
}

/** Finds mistakes in one part of each line. It runs first, and sees nothing that another check has found. */
export interface LineCheck {
  readonly codes: readonly Code[];
  readonly part: Part;
  run(context: LineContext): void;
}

export interface Context extends Input {
  /** This check's own. If it runs out, the file gets `check-incomplete`. */
  readonly budget: Budget;
  readonly expectations: readonly Expectation[];
  readonly surroundings: Surroundings;
  readonly knownCodes: readonly string[];
  /** A check may stop looking once it has so many. */
  readonly mostHints: number;
  /** Where given, a slow search for faulty rules tries only those with these paths. */
  readonly suspects: ReadonlySet<string> | undefined;
  mistakeIn(line: Line): Mistake | undefined;
  /** The line says what its author meant: it has no template expression, and no mistake that changes it. */
  readonly isReliable: (line: Line) => boolean;
  /** Details given as a function are built only if the finding is shown, and have the code's usual severity. */
  readonly report: (code: Code, line: Line, details: Details | (() => Details)) => void;
}

/** Finds what is wrong with what the lines mean together. It sees their mistakes, and no other finding. */
export interface MeaningCheck {
  readonly codes: readonly Code[];
  /** It also runs on text that is no robots.txt. */
  readonly always?: true;
  /** It gives only hints and takes long on a large file, so an editor runs it once typing pauses. */
  readonly isTidying?: true;
  run(context: Context): void;
}

export type Check = LineCheck | MeaningCheck;
