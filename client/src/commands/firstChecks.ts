// A first configuration, from what the file does now.

import { Uri, window, workspace, type TextDocument } from 'vscode';
import { CONFIG_FILE, type ExpectEntry } from '../../../server/src/protocol';
import { accepted, type Server } from '../server';
import { inWords, recordWish } from './expectations';
import { presentOptOut } from './optOut';

const ENGINES = ['Googlebot', 'bingbot'];

export async function setUpChecks(server: Server, document: TextDocument): Promise<void> {
  const uri = document.uri.toString();
  const root = workspace.getWorkspaceFolder(document.uri)?.uri.toString();
  const place = accepted(await server.ask('robotsTxt/configFile', { uri, root }));
  const tests = await Promise.all(ENGINES.map((agent) => server.ask('robotsTxt/test', { uri, agent, urls: ['/'] })));
  const crawlers = ENGINES.filter((_, at) => tests[at]!.results[0]!.allowed);
  if (crawlers.length === 0)
    throw new Error("Google and Bing can't crawl the home page. Unblock them first, or this would be kept.");
  const optOut = await presentOptOut(server, document);
  const entries: ExpectEntry[] = [{ crawlers, allowed: ['/'] }, ...(optOut ? [optOut] : [])];
  const detail = `You get an error, here and from "robotstxt check ." in CI, unless ${entries.map(inWords).join(', and ')}. ${place.caution ?? ''}`;
  const verb = place.exists ? 'Add to' : 'Create';
  if (!(await window.showInformationMessage(`${verb} ${CONFIG_FILE}?`, { modal: true, detail }, 'Save'))) return;
  for (const entry of entries) await recordWish(server, document.uri, { entry }, true);
  await window.showTextDocument(Uri.parse(place.uri));
}
