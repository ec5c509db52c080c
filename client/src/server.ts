import { window, workspace, type Memento, type TextDocument } from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import {
  isScriptPath,
  LANGUAGE_ID,
  SCRIPT_LANGUAGES,
  unlinked,
  type Method,
  type Overview,
  type Params,
  type Refused,
  type Result,
} from '../../server/src/protocol';

/** The server's custom requests, with their types. */
export class Server {
  constructor(
    readonly client: BaseLanguageClient,
    private readonly memory: Memento,
  ) {}

  /** The live site that was last fetched for each file, by its URI. */
  readonly addresses = {
    get: (uri: string): string | undefined => this.memory.get(`address.${uri}`),
    set: (uri: string, address: string): void => void this.memory.update(`address.${uri}`, address),
  };

  /** For what a user needs to hear only once. */
  isFirstTime(topic: string): boolean {
    const isFirst = !this.memory.get(`said.${topic}`);
    void this.memory.update(`said.${topic}`, true);
    return isFirst;
  }

  ask<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    return this.client.sendRequest(method, params);
  }

  overview(document: TextDocument): Promise<Overview> {
    return this.ask('robotsTxt/overview', { uri: document.uri.toString() });
  }
}

/** Turns a refusal into an error, which the command then shows. */
export function accepted<Answer extends object>(answer: Answer | Refused): Answer {
  if ('refused' in answer) throw new Error(answer.refused);
  return answer;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** For work that waits on a notification, which may stay unanswered for good, so that no command awaits it. */
export function reportFailure(work: Promise<void>): void {
  work.catch((error: unknown) => void window.showErrorMessage(unlinked(messageOf(error))));
}

export const isSource = ({ uri, languageId }: TextDocument): boolean =>
  isScriptPath(uri.path) && SCRIPT_LANGUAGES.includes(languageId);

/** A version that the user can't edit, as Git, a diff or the timeline shows it. A read-only workspace is no copy. */
export const isCopy = ({ uri, isUntitled }: TextDocument): boolean =>
  !isUntitled && workspace.fs.isWritableFileSystem(uri.scheme) !== true && !workspace.getWorkspaceFolder(uri);

/** Whether the panel and the commands work on it. */
export const isRobots = (document: TextDocument): boolean =>
  (document.languageId === LANGUAGE_ID || isSource(document)) && !isCopy(document);

/** The robots.txt that the user is working on, also while the panel has the focus. */
export function currentDocument(): TextDocument | undefined {
  return [window.activeTextEditor, ...window.visibleTextEditors].find((editor) => editor && isRobots(editor.document))
    ?.document;
}

export function requireDocument(): TextDocument {
  const document = currentDocument();
  if (!document) throw new Error('Open a robots.txt first, or run "robots.txt: New File".');
  return document;
}
