import type { Answer, Form, Tab } from '../messages';

export interface Drawing {
  readonly summary: string;
  /** Where the content says the same, the summary is only read out. */
  readonly isSummaryShown?: false;
  readonly caveat?: string;
  readonly content: readonly Node[];
}

/** What one tab shows. */
export interface View<T extends Tab> {
  readonly label: string;
  /** They stand above the answer, and stay when there is none. */
  readonly controls: readonly Node[];
  /** Where the keyboard starts when a command opens the tab. */
  readonly start?: HTMLElement;
  showForm?(form: Form<T>): void;
  draw(answer: Answer<T>): Drawing;
}
