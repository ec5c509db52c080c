import { languages, window, workspace, type TextDocument } from 'vscode';
import { columnForFiles } from '../panel/editors';
import { accepted, type Server } from '../server';
import { crawlerItem, nameReader, pickTokens } from './pickers';
import { confirm } from './prompts';

async function pickRefused(server: Server, document: TextDocument): Promise<string[] | undefined> {
  const { sections } = await server.overview(document);
  const crawlers = sections.flatMap(({ title, crawlers }) => crawlers.map((crawler) => ({ crawler, title })));
  crawlers.sort((a, b) => Number(b.crawler.ignoresRobots) - Number(a.crawler.ignoresRobots));
  return pickTokens(
    'Answer crawlers with 403 on the web server',
    crawlers.map(({ crawler, title }) => crawlerItem(crawler, title)),
    nameReader(server, document),
  );
}

/** For one token, or for those that the user picks from a file's crawlers. */
export async function makeServerBlock(server: Server, from: string | TextDocument): Promise<void> {
  const tokens = typeof from === 'string' ? [from] : await pickRefused(server, from);
  if (!tokens) return;
  const choices = [
    { label: 'nginx', server: 'nginx', language: 'nginx' },
    { label: 'Apache', server: 'apache', language: 'apacheconf' },
  ] as const;
  const choice = await window.showQuickPick(choices, { title: 'Which web server?' });
  if (!choice) return;
  const { text, cautions } = accepted(await server.ask('robotsTxt/serverBlock', { server: choice.server, tokens }));
  if (!(await confirm('Block', tokens.join(', '), cautions))) return;
  const language = (await languages.getLanguages()).includes(choice.language) ? choice.language : 'plaintext';
  await window.showTextDocument(await workspace.openTextDocument({ language, content: text }), columnForFiles());
}
