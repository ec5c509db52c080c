// What the desktop and the browser entry share.

import { commands, workspace, type ExtensionContext, type TextDocument } from 'vscode';
import {
  DidChangeConfigurationNotification,
  ErrorAction,
  State,
  type BaseLanguageClient,
  type ErrorHandler,
  type LanguageClientOptions,
} from 'vscode-languageclient';
import {
  COPY_NOTIFICATION,
  ENCODING_NOTIFICATION,
  LANGUAGE_ID,
  SETTINGS_SECTION,
  type EncodingParams,
  type InitializationOptions,
} from '../../server/src/protocol';
import { registerCommands } from './commands';
import { serveFiles } from './files';
import { isCopy, isSource, Server } from './server';
import { guardAgainstStaleFixes } from './staleFixes';

export const CLIENT_ID = SETTINGS_SECTION;
export const CLIENT_NAME = 'robots.txt';

/** VS Code hands out settings as proxies, which cannot be sent to a worker. */
const currentSettings = (): unknown => JSON.parse(JSON.stringify(workspace.getConfiguration().get(SETTINGS_SECTION)));

export function clientOptions(context: ExtensionContext, client: () => BaseLanguageClient): LanguageClientOptions {
  let usual: ErrorHandler | undefined;
  const { middleware, listener } = guardAgainstStaleFixes();
  context.subscriptions.push(listener);
  return {
    middleware: {
      ...middleware,
      didOpen(document, next) {
        if (isCopy(document)) void client().sendNotification(COPY_NOTIFICATION, { uri: document.uri.toString() });
        return next(document);
      },
    },
    errorHandler: {
      // The usual handler stops for good after three failed writes, which typing causes before a crash is noticed.
      error: () => ({ action: ErrorAction.Continue, handled: true }),
      closed: () => (usual ??= client().createDefaultErrorHandler()).closed(),
    },
    documentSelector: [{ language: LANGUAGE_ID }],
    initializationOptions: (): InitializationOptions => ({
      settings: currentSettings(),
      ownCommands: true,
    }),
  };
}

const isGenerator = (document: TextDocument): boolean =>
  isSource(document) || (document.languageId === LANGUAGE_ID && /[{<]%|\{\{-? *if\b/.test(document.getText()));

export async function start(context: ExtensionContext, client: BaseLanguageClient): Promise<void> {
  // VS Code decodes a file before the server sees it, and tells the encoding from version 1.100 on.
  const sendEncoding = (document: TextDocument & { encoding?: string }): void => {
    if (document.languageId !== LANGUAGE_ID || document.encoding === undefined) return;
    void client.sendNotification(ENCODING_NOTIFICATION, {
      uri: document.uri.toString(),
      encoding: document.encoding,
    } satisfies EncodingParams);
  };
  context.subscriptions.push(
    ...serveFiles(client),
    ...registerCommands(context, new Server(client, context.globalState)),
    client.onDidChangeState(
      ({ newState }) => newState === State.Running && workspace.textDocuments.forEach(sendEncoding),
    ),
    workspace.onDidChangeConfiguration((change) => {
      if (!change.affectsConfiguration(SETTINGS_SECTION) || client.state === State.Stopped) return;
      void client.sendNotification(DidChangeConfigurationNotification.type, {
        settings: { [SETTINGS_SECTION]: currentSettings() },
      });
    }),
    workspace.onDidOpenTextDocument(sendEncoding),
    workspace.onDidSaveTextDocument(sendEncoding),
    workspace.onDidChangeTextDocument(({ document }) => !document.isDirty && sendEncoding(document)),
  );
  // Any TypeScript file activates the extension, so that a new robots.ts needs no reload. The server waits for one of ours.
  let started: Promise<void> | undefined;
  const notice = (document: TextDocument): void => {
    if (document.languageId !== LANGUAGE_ID && !isSource(document)) return;
    started ??= client.start();
    const scripts = workspace.textDocuments.filter(isGenerator).flatMap(({ uri }) => [uri.path, uri.fsPath]);
    void commands.executeCommand('setContext', 'robotsTxt.scripts', scripts);
  };
  context.subscriptions.push(workspace.onDidOpenTextDocument(notice), workspace.onDidSaveTextDocument(notice));
  workspace.textDocuments.forEach(notice);
  await started;
}
