import { ProgressLocation, window, workspace, type TextDocument } from 'vscode';
import { LANGUAGE_ID, unlinked, type LiveFile } from '../../../server/src/protocol';
import { accepted, type Server } from '../server';

/** Asks for an address and fetches its robots.txt. A response that does not tell what crawlers get is an error. */
export async function askForLiveFile(server: Server, document?: TextDocument): Promise<LiveFile | undefined> {
  const address = await window.showInputBox({
    title: "Fetch a site's robots.txt",
    prompt: 'The address of the site',
    placeHolder: 'https://example.com',
    value: /^sitemap:[ \t]*(https?:\/\/[\w.:-]+)/im.exec(document?.getText() ?? '')?.[1],
  });
  if (!address) return undefined;
  const progress = { location: ProgressLocation.Window, title: 'Fetching robots.txt' };
  const file = accepted(await window.withProgress(progress, () => server.ask('robotsTxt/fetch', { address })));
  if (file.outcome === 'unsure') throw new Error(`${file.url}: ${file.meaning}`);
  return file;
}

export async function openLiveFile(server: Server): Promise<void> {
  const file = await askForLiveFile(server);
  if (!file) return;
  const content = file.text.replace(/^\uFEFF/, '');
  await window.showTextDocument(await workspace.openTextDocument({ language: LANGUAGE_ID, content }));
  void window.showInformationMessage(unlinked(`${file.url}: ${file.meaning}`));
}
