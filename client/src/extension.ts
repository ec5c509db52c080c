// What the desktop and the browser entry share.

import { workspace, type ExtensionContext, type TextDocument } from 'vscode';
import { State, type BaseLanguageClient, type LanguageClientOptions } from 'vscode-languageclient';
import {
  ENCODING_NOTIFICATION,
  LANGUAGE_ID,
  SETTINGS_SECTION,
  type EncodingParams,
  type InitializationOptions,
} from '../../server/src/protocol';
import { registerCommands } from './commands';
import { Server } from './server';

export const CLIENT_ID = SETTINGS_SECTION;
export const CLIENT_NAME = 'robots.txt';

export function clientOptions(): LanguageClientOptions {
  return {
    documentSelector: [{ language: LANGUAGE_ID }],
    initializationOptions: (): InitializationOptions => ({
      settings: workspace.getConfiguration().get(SETTINGS_SECTION),
      ownCommands: true,
    }),
    synchronize: { configurationSection: SETTINGS_SECTION },
  };
}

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
    ...registerCommands(context, new Server(client)),
    client.onDidChangeState(
      ({ newState }) => newState === State.Running && workspace.textDocuments.forEach(sendEncoding),
    ),
    workspace.onDidOpenTextDocument(sendEncoding),
    workspace.onDidSaveTextDocument(sendEncoding),
    workspace.onDidChangeTextDocument(({ document }) => !document.isDirty && sendEncoding(document)),
  );
  await client.start();
}
