import type { Memento, TextDocument } from 'vscode';
import type { Server } from '../../server';
import type { Answer, Form, Tab, TabAction, Waiting } from '../messages';

export interface PanelServices {
  readonly server: Server;
  /** What is kept here outlasts a reload of the window. */
  readonly memory: Memento;
  /** Tells the panel to ask again. It does so by itself after every action. */
  readonly changed: () => void;
  /** The label of the branch that the user has switched to. */
  readonly branch: () => string | undefined;
}

/** What one tab asks the server. An error from `ask` is shown in place of the answer. */
export interface Question<T extends Tab> {
  form(document: TextDocument): Form<T>;
  ask(document: TextDocument): Promise<Answer<T> | Waiting>;
  /** For a tab that has something to say where no robots.txt is open. */
  readonly withoutFile?: { form(): Form<T>; ask(): Promise<Answer<T> | Waiting> };
  /** A new value withdraws the answer on show, and any that is on its way. */
  topic?(document: TextDocument | undefined): unknown;
  act?(action: TabAction<T>, document: TextDocument | undefined): Promise<void>;
  /** Whether something other than the document has changed under the last answer. */
  isStale?(document: TextDocument): Promise<boolean>;
  /** What a new page puts into its input boxes, by id. */
  typed?(): Record<string, string>;
  dispose?(): void;
}
