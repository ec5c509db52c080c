// Whatever becomes a robots.txt: a plain file, a template or a script. Other layers see only these types.

import type { Edit } from '../edits/text/edit';
import type { Analysis } from '../engine/analysis';
import { capitalised } from '../english';
import type { Span } from '../syntax/line';
import { UserError } from '../userError';
import { areCompatible, inWords, type Decisions, type Way } from './conditions';

/** The file is of a kind that can write a robots.txt, but this one doesn't. */
export class NoSource extends UserError {}

/** A `fix` is about its own lines. An edit for `crawlers` promises something of the whole site. */
export type Intent = 'fix' | 'crawlers';

/** The text of one run, and where in the source it comes from. */
export interface Rendering {
  readonly text: string;
  /** The same for two runs that write the same groups from the same places. */
  readonly key: string;
  sourceOf(span: Span): Span;
  /** The reverse. -1 where that place writes nothing in this run. */
  offsetOf(sourceOffset: number): number;
  /** Where the line at this offset has an unknown value with a default: that default. */
  fallbackAt?(offset: number): string | undefined;
  /**
   * Ways to make these edits in the source, the best first. Each gives the new source or throws a `UserError`, and
   * has yet to be proved. `reread` gives this run's rendering of another version.
   */
  rewrites(edits: readonly Edit[], intent: Intent, reread: (text: string) => Rendering): (() => string)[];
}

export interface Comment {
  readonly text: string;
  readonly lastRow: number;
}

/** What one kind of source makes of a text. */
export interface Program {
  /** Absent where the run throws, and so writes nothing. */
  run(decisions: Decisions): Rendering | undefined;
  /** The code on which its unknown values depend. While that is the same, so are they. */
  unseen(renderings: readonly Rendering[], ways: readonly Way[]): string;
  readonly comments?: readonly Comment[];
}

/** One text that a source may write. */
export interface Branch {
  readonly analysis: Analysis;
  readonly rendering: Rendering;
  /** The runs that lead to it. */
  readonly ways: readonly Way[];
  /** "in production" or "when LAUNCHED is true"; empty where it is the only one. */
  readonly label: string;
  /** Those of them that no known condition rules out. */
  readonly liveWays: readonly Way[];
  /** It has such a way, so a check has to hold in it. */
  readonly mayBeProduction: boolean;
}

export interface Source {
  readonly kind: 'plain' | 'template' | 'script';
  readonly text: string;
  /** The likeliest to be live comes first. */
  readonly branches: readonly [Branch, ...Branch[]];
  /** The file read as a robots.txt, tags and all. A script has none. */
  readonly written?: Analysis | undefined;
  readonly comments: readonly Comment[];
  /** See `Program.unseen`. */
  readonly unseen: string;
  /** Another version of the same file. */
  withText(text: string): Source;
}

/** It is taken to be for a site that should stay out of search. Unless it is ruled out too, that is a guess. */
export const isStaging = ({ analysis }: Branch): boolean => analysis.origin?.isStaging === true;

export const productionBranches = ({ branches }: Source): Branch[] =>
  branches.filter(({ mayBeProduction }) => mayBeProduction);

/** The branches of another version that can take this one's place on some site. */
export const twinsOf = ({ ways }: Branch, other: Source): Branch[] =>
  other.branches.filter((twin) => twin.ways.some((one) => ways.some((way) => areCompatible(way, one))));

/** All that the source may write, for a person to read. */
export const generatedText = ({ branches }: Source): string =>
  branches.map(({ rendering, label }) => (label && `# ${capitalised(label)}\n`) + rendering.text).join('\n');

/** What is taken to be true of the live site, where neither its platform nor the configuration says so. */
export const assumptionsOf = (source: Source): string[] => [
  ...new Set(
    productionBranches(source).flatMap(({ liveWays }) =>
      liveWays
        .flat()
        .filter(({ isByWord }) => isByWord)
        .map(inWords),
    ),
  ),
];
