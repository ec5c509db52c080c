import type { Directive, Role } from './directives';

export interface Span {
  readonly start: number;
  readonly end: number;
}

export type LineKind = 'blank' | 'comment' | 'record' | 'unparsable' | 'front-matter';

/** One line, without its line break. Offsets count from the start of the text. */
export interface Line extends Span {
  readonly index: number;
  /** In text that a source writes: the line of that source. See `rowOf`. */
  row?: number;
  /** Where the next line starts. */
  readonly next: number;
  readonly kind: LineKind;
  /** A blank line, a comment or other text parts it from the record above. */
  readonly isApart: boolean;
  /** What stands before the comment, without the white space around it. */
  readonly contentStart: number;
  readonly contentEnd: number;
  /** Equals `end` where there is no comment. */
  readonly commentStart: number;
  readonly name: string;
  readonly hasColon: boolean;
  readonly valueStart: number;
  readonly value: string;
  /** The value has only characters that are usual in a path or token, so none needs encoding or a closer look. */
  readonly isSimple: boolean;
  readonly directive: Directive | undefined;
  readonly role: Role | undefined;
  /** The role of the directive that the name starts with. It is set wherever `role` is, and also for `Allowed`. */
  readonly prefixRole: Role | undefined;
  /** A directive in its right spelling, in any letter case, with a colon. */
  readonly isExact: boolean;
  /** A template expression touches the line, so its final text is unknown. */
  readonly templated: boolean;
  /** Lines share a section when no expression between them can add or hide lines. */
  readonly section: number;
}

/** Where the user sees the line, from 0. */
export const rowOf = (line: Line): number => line.row ?? line.index;

export const rowIfAny = (line: Line | undefined): number | undefined => line && rowOf(line);

export const lineNumber = (line: Line): number => rowOf(line) + 1;

export const contentSpan = (line: Line): Span => ({ start: line.contentStart, end: line.contentEnd });

export const nameSpan = (line: Line): Span => ({ start: line.contentStart, end: line.contentStart + line.name.length });

/** The value, or the whole content where the value is empty, so that there is something to underline. */
export const valueSpan = (line: Line): Span =>
  line.value ? { start: line.valueStart, end: line.contentEnd } : contentSpan(line);

export const isRule = (role: Role | undefined): boolean => role === 'allow' || role === 'disallow';

/** Whether some parser takes the line as an Allow or Disallow. */
export const isRuleToAnyone = (line: Line): boolean => isRule(line.prefixRole);
