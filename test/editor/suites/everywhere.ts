import * as vscode from 'vscode';
import { action, at, codes, equal, eventually, execute, includes, open, settings } from './harness';

const SAMPLE =
  'User-agent: dotbot\nCrawl-delay: 5\nDisallow: /cart/\n\nUser-agent: Diffbot\nDisallow: /\n\nUser-agent: ExampleFetcher\nDisallow: /\n';
const FOUND = ['crawl-delay-nonstandard', 'missing-companion-group', 'unknown-token'];

export async function openSample() {
  const document = await open(SAMPLE);
  await eventually(() => equal(codes(document), FOUND));
  return document;
}

export const everywhere = {
  'robots.txt shows a Crawl-delay note, an unknown token and the missing Diffbot-User group': openSample,

  async 'hovering dotbot shows its docs'() {
    const document = await openSample();
    const [hover] = await execute('Hover', document.uri, at(document, 'dotbot'));
    for (const part of ['Moz Link Index', 'In this file: partly blocked', 'https://moz.com/'])
      includes(hover.contents[0].value, part);
  },

  async '"Block all Diffbot agents" leaves one group for each token, and one undo restores the text'() {
    const document = await openSample();
    await vscode.workspace.applyEdit((await action(document, 'Diffbot', 'Block all Diffbot agents')).edit);
    equal(document.getText(), `${SAMPLE}\nUser-agent: Diffbot-User\nDisallow: /\n`);
    await eventually(() => equal(codes(document), ['crawl-delay-nonstandard', 'unknown-token']));
    await vscode.commands.executeCommand('undo');
    await eventually(() => equal(document.getText(), SAMPLE));
  },

  async 'completion offers tokens, and replaces the whole of one'() {
    const document = await openSample();
    const { items } = await execute('CompletionItem', document.uri, at(document, 'dotbot'));
    const item = items.find(({ label }) => label.label === 'Diffbot');
    equal(document.getText(item.range.replacing ?? item.range), 'dotbot');
  },

  async 'paths are completed from the folder'() {
    const document = await open('User-agent: *\nDisallow: /', 'robots.txt', { 'admin/index.html': '' });
    await eventually(async () =>
      includes(
        (await execute('CompletionItem', document.uri, new vscode.Position(1, 11))).items.map(({ label }) => label),
        '/admin/',
      ),
    );
  },

  async 'formatting tidies the document'() {
    const document = await open('user-agent:*\n  disallow:   /a\nUSER-AGENT:GPTBot\ndisallow:/');
    await eventually(async () => {
      await vscode.commands.executeCommand('editor.action.formatDocument');
      equal(document.getText(), 'User-agent: *\nDisallow: /a\n\nUser-agent: GPTBot\nDisallow: /\n');
    });
  },

  async 'the outline shows real groups'() {
    const document = await open(
      'User-agent: *\nCrawl-delay: 5\n\nUser-agent: GPTBot\nDisallow: /\n\nUser-agent: CCBot\nDisallow: /\n',
    );
    await eventually(async () =>
      equal(
        (await execute('DocumentSymbol', document.uri)).map(({ name }) => name),
        ['* and GPTBot', 'CCBot'],
      ),
    );
  },

  async 'a severity setting applies at once to all open files'() {
    const documents = [await openSample(), await openSample()];
    await settings().update('severity.unknown-token', 'off');
    await eventually(() =>
      equal(
        documents.map((document) => codes(document).includes('unknown-token')),
        [false, false],
      ),
    );
    await settings().update('severity.unknown-token', undefined);
  },

  async 'an untitled buffer is checked'() {
    const document = await vscode.workspace.openTextDocument({ language: 'robots-txt', content: 'Disallow: /a\n' });
    await eventually(() => equal(codes(document), ['rule-outside-group']));
  },
};
