import { ProgressLocation, window, type TextDocument } from 'vscode';
import { unlinked, type LiveFile } from '../../../server/src/protocol';
import { accepted, type Server } from '../server';
import { openBuffer } from './newFile';

/** Asks for an address and fetches its robots.txt. A response that does not tell what crawlers get is an error. */
export async function askForLiveFile(server: Server, document?: TextDocument): Promise<LiveFile | undefined> {
  const key = document?.uri.toString() ?? '';
  const address = await window.showInputBox({
    title: "Fetch a site's robots.txt",
    prompt: 'The address of the site',
    placeHolder: 'https://example.com',
    value: server.addresses.get(key) ?? /^sitemap:[ \t]*(https?:\/\/[\w.:-]+)/im.exec(document?.getText() ?? '')?.[1],
  });
  if (!address) return undefined;
  const progress = { location: ProgressLocation.Window, title: 'Fetching robots.txt' };
  const file = accepted(await window.withProgress(progress, () => server.ask('robotsTxt/fetch', { address })));
  // The answer's address has no password in it.
  server.addresses.set(key, file.url.replace(/\/robots\.txt$/, ''));
  if (file.outcome === 'unsure') throw new Error(`${file.url}: ${file.meaning}`);
  return file;
}

export async function openLiveFile(server: Server): Promise<void> {
  const file = await askForLiveFile(server);
  if (!file) return;
  const { uri } = await openBuffer(`${new URL(file.url).hostname} robots.txt`, file.text.replace(/^\uFEFF/, ''));
  server.addresses.set(uri.toString(), file.url);
  void window.showInformationMessage(unlinked(`${file.url}: ${file.meaning}`));
}
