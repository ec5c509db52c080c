import { ProgressLocation, window, workspace, type TextDocument } from 'vscode';
import { LANGUAGE_ID, type LiveFile } from '../../../server/src/protocol';
import { accepted, unlinked, type Server } from '../server';

/** Asks for an address and fetches its robots.txt. Nothing else in the extension uses the network. */
export async function askForLiveFile(server: Server, document?: TextDocument): Promise<LiveFile | undefined> {
  const address = await window.showInputBox({
    title: "Fetch a site's robots.txt",
    prompt: 'The address of the site',
    placeHolder: 'https://example.com',
    value: /^sitemap:[ \t]*(https?:\/\/[\w.:-]+)/im.exec(document?.getText() ?? '')?.[1],
  });
  if (!address) return undefined;
  const progress = { location: ProgressLocation.Window, title: 'Fetching robots.txt' };
  return accepted(await window.withProgress(progress, () => server.ask('robotsTxt/fetch', { address })));
}

export async function openLiveFile(server: Server): Promise<void> {
  const file = await askForLiveFile(server);
  if (!file) return;
  await window.showTextDocument(await workspace.openTextDocument({ language: LANGUAGE_ID, content: file.text }));
  void window.showInformationMessage(unlinked(`${file.url}: ${file.meaning}`));
}
