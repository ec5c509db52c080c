import { Uri, type ExtensionContext } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/browser';
import { CLIENT_ID, CLIENT_NAME, clientOptions, start } from './extension';

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const worker = (): Promise<Worker> =>
    Promise.resolve(new Worker(Uri.joinPath(context.extensionUri, 'dist/web/server.js').toString(true)));
  client = new LanguageClient(
    CLIENT_ID,
    CLIENT_NAME,
    worker,
    clientOptions(context, () => client!),
  );
  await start(context, client);
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
