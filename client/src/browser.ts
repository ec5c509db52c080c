import { Uri, type ExtensionContext } from 'vscode';
import {
  BrowserMessageReader,
  BrowserMessageWriter,
  LanguageClient,
  type MessageTransports,
} from 'vscode-languageclient/browser';
import { CLIENT_ID, CLIENT_NAME, clientOptions, start } from './extension';

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const connect = (): Promise<MessageTransports> => {
    const worker = new Worker(Uri.joinPath(context.extensionUri, 'dist/web/server.js').toString(true));
    return Promise.resolve({ reader: new BrowserMessageReader(worker), writer: new BrowserMessageWriter(worker) });
  };
  client = new LanguageClient(
    CLIENT_ID,
    CLIENT_NAME,
    connect,
    clientOptions(context, () => client!),
  );
  await start(context, client);
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
