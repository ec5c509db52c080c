import { languages, window, workspace } from 'vscode';
import { accepted, requireDocument, type Server } from '../server';
import { crawlerItem, pickTokens } from './pickers';
import { confirm } from './prompts';

async function pickRefused(server: Server): Promise<string[] | undefined> {
  const { sections } = await server.overview(requireDocument());
  const crawlers = sections.flatMap(({ title, crawlers }) => crawlers.map((crawler) => ({ crawler, title })));
  crawlers.sort((a, b) => Number(b.crawler.ignoresRobots) - Number(a.crawler.ignoresRobots));
  return pickTokens(
    'Refuse crawlers on the web server',
    crawlers.map(({ crawler, title }) => crawlerItem(crawler, title)),
  );
}

export async function makeServerBlock(server: Server, token: string | undefined): Promise<void> {
  const tokens = token === undefined ? await pickRefused(server) : [token];
  if (!tokens) return;
  const choices = [
    { label: 'nginx', server: 'nginx', language: 'nginx' },
    { label: 'Apache', server: 'apache', language: 'apacheconf' },
  ] as const;
  const choice = await window.showQuickPick(choices, { title: 'Which web server?' });
  if (!choice) return;
  const { text, cautions } = accepted(await server.ask('robotsTxt/serverBlock', { server: choice.server, tokens }));
  if (!(await confirm('Refuse', tokens.join(', '), cautions))) return;
  const language = (await languages.getLanguages()).includes(choice.language) ? choice.language : 'plaintext';
  await window.showTextDocument(await workspace.openTextDocument({ language, content: text }));
}
