// What Enter does with typed text: in the editor, in the pickers, and in a new file.

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { until } from '../support/programs';
import { allows, file } from '../support/text';

/** Long enough for a list to open, so that Enter meets it. */
const settle = (editor) => editor.page.waitForTimeout(700);

async function typeLine(editor, line) {
  await editor.type(line);
  await settle(editor);
  await editor.keys('Enter');
}

async function keepsLines(editor, lines) {
  await editor.replaceText('User-agent: *\n');
  for (const line of lines) await typeLine(editor, line);
  await editor.saves(`User-agent: *\n${lines.join('\n')}\n`);
}

async function openPicker(editor, short, command, title) {
  await editor.replaceText(file(short));
  await editor.keys('Escape');
  await editor.command(`robots.txt: ${command}`);
  await editor.sees('.quick-input-widget', title);
}

async function tick(editor, token) {
  await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: token }).first().click();
  await editor.sees('.quick-input-count', '1 Selected');
  await editor.page.locator('.quick-input-box input').focus();
}

const blockedIn = (text) => [...text.matchAll(/^User-agent: (.*)\nDisallow: \/$/gm)].map(([, token]) => token).sort();

async function startNewFile(editor) {
  await editor.command('robots.txt: New File');
  await editor.sees('.suggest-widget', 'Start: shop');
  await typeLine(editor, 'shop');
  await editor.sees('.editor-instance .view-lines', '/checkout');
  await editor.keys('Escape', 'Escape');
}

/** Presses Ctrl+S, and returns the path that the dialog proposes. */
async function proposedPath(editor) {
  await editor.keys('Control+S');
  await editor.sees('.quick-input-widget', 'Save As');
  await settle(editor);
  return editor.page.locator('.quick-input-box input').inputValue();
}

const completionTests = (editor) => ({
  async 'Enter keeps a path'() {
    for (const name of ['wp-admin', 'wp-content']) mkdirSync(join(dirname(editor.path), name));
    await keepsLines(editor, ['Disallow: /admin', 'Disallow: /wp', 'Allow: /', 'Allow:/wp-admin/']);
    for (const name of ['admin', 'admin-tools']) mkdirSync(join(dirname(editor.path), name));
    await keepsLines(editor, ['Disallow: /admin', 'Disallow: /Admin/', 'Disallow:/admin-tools', 'Disallow: ']);
  },

  async 'Enter keeps a sitemap'() {
    await keepsLines(editor, [
      'Sitemap: https://example.com/sitemap.xml',
      'Sitemap: https://example.com/map.xml',
      'Sitemap: https://example.co',
    ]);
  },

  async 'Enter keeps a token'() {
    const tokens = ['Bingbot', 'GPTBOT', 'Applebot', 'Yandex', 'Sogou', 'Google', 'AdsBot', 'Monitor', 'Mine'];
    await keepsLines(editor, [...tokens.map((token) => `User-agent: ${token}`), 'User-agent:*']);
  },

  async 'Enter keeps a Content-Signal and the name of a directive'() {
    await keepsLines(editor, [
      'Content-Signal: search=yes, ai-train=no',
      'Content-Signal: search=Yes',
      'Content-Signal: ai-input=no ',
      'Disallow',
      'allow',
      'Host',
    ]);
  },

  async 'Enter completes an unfinished name with the most used crawler'() {
    await editor.replaceText('');
    for (const typed of ['Bing', 'Goog', 'Apple', 'Claude']) {
      await typeLine(editor, `User-agent: ${typed}`);
      await editor.keys('Enter');
    }
    await editor.saves(file('UA: bingbot | UA: Googlebot | UA: Applebot | UA: ClaudeBot'));
  },

  async 'a token typed after a completed directive is kept, and the arrow key reaches a path'() {
    await editor.replaceText('');
    for (const typed of ['user', 'Bingbot', 'dis']) await typeLine(editor, typed);
    await editor.type('/wp-a');
    await settle(editor);
    await editor.keys('ArrowDown', 'Enter', 'Enter');
    await editor.saves(file('UA: Bingbot | Disallow: /wp-admin/'));
  },

  async 'the shop starter closes the cart, and not the cartoons'() {
    await editor.replaceText('');
    await typeLine(editor, 'shop');
    await editor.keys('Escape', 'Escape');
    const text = await editor.saves((saved) => saved.includes('Sitemap'));
    const paths = ['/cart', '/cart?add=1', '/checkout', '/checkout?step=2', '/account/', '/cartoons', '/accounting'];
    assert.deepEqual(
      paths.filter((path) => allows(text, 'Googlebot', path)),
      ['/cartoons', '/accounting'],
    );
  },
});

const pickerTests = (editor) => ({
  async 'a documented name that the picker does not list means no other crawler'() {
    const short = 'UA: Applebot-Extended | Disallow: /';
    await openPicker(editor, short, 'Unblock or Allow…', 'Unblock crawlers');
    await editor.type('Applebot\n', 0);
    await editor.where();
    await editor.sees('.notifications-toasts', "Applebot isn't blocked");
    await editor.saves(file(short));
  },

  async 'nor does a retired name'() {
    const short = 'UA: msnbot-media | Disallow: /';
    await openPicker(editor, short, 'Unblock or Allow…', 'Unblock crawlers');
    await typeLine(editor, 'msnbot');
    await editor.where();
    await editor.sees('.notifications-toasts', "msnbot isn't blocked");
    await editor.saves(file(short));
  },

  async 'a name typed after a tick is taken too'() {
    await openPicker(editor, 'UA: * | Disallow: /a', 'Block…', 'Block crawlers');
    await editor.type('GPTBot');
    await tick(editor, 'GPTBot');
    await editor.keys('Control+A');
    await typeLine(editor, 'CCBot');
    await editor.where();
    assert.deepEqual(blockedIn(await editor.saves((saved) => saved.includes('GPTBot'))), ['CCBot', 'GPTBot']);
  },

  async 'a search that led to a tick adds nothing'() {
    await openPicker(editor, 'UA: * | Disallow: /a', 'Block…', 'Block crawlers');
    await editor.type('Claude');
    await tick(editor, 'Claude-SearchBot');
    await editor.keys('Enter');
    await editor.where();
    assert.deepEqual(blockedIn(await editor.saves((saved) => saved.includes('Claude'))), ['Claude-SearchBot']);
  },

  async 'the arrow keys lead away from a typed name'() {
    await openPicker(editor, 'UA: * | Disallow: /a', 'Block…', 'Block crawlers');
    await editor.type('omgili');
    await settle(editor);
    await editor.keys('ArrowDown');
    await editor.sees('.quick-input-list .focused', 'omgilibot');
    await editor.keys('Enter');
    await editor.where();
    assert.deepEqual(blockedIn(await editor.saves((saved) => saved.includes('omgili'))), ['omgilibot']);
  },

  async 'a purpose is blocked from the same list'() {
    await openPicker(editor, 'UA: * | Disallow: /a', 'Block…', 'Block crawlers');
    await typeLine(editor, 'search');
    await editor.where();
    await editor.sees('.quick-input-widget', 'main search engine');
    await editor.keys('Escape');
  },
});

const newFileTests = (editor) => ({
  async 'New File proposes robots.txt each time, and leaves the existing one alone'() {
    const folder = dirname(editor.path);
    await editor.replaceText('# Mine\n');
    await editor.saves('# Mine\n');
    await startNewFile(editor);
    assert.equal(await proposedPath(editor), editor.path);
    await editor.keys('Enter');
    await editor.sees('.quick-input-widget', 'already exists');
    await editor.keys('Escape');

    await startNewFile(editor);
    assert.equal(await editor.page.locator('.tab.dirty').count(), 2);
    assert.equal(await proposedPath(editor), editor.path);
    mkdirSync(join(folder, 'public'));
    const path = join(folder, 'public/robots.txt');
    await editor.answer('Save As', path);
    await until('the new file', () => existsSync(path) && readFileSync(path, 'utf8').includes('/checkout'), 10);
    assert.equal(readFileSync(editor.path, 'utf8'), '# Mine\n');
  },

  async 'New File works with no folder open'() {
    await editor.command('View: Revert and Close Editor');
    await editor.page.goto(new URL('/?ew=true', editor.page.url()).href);
    await editor.page.locator('.editor-group-watermark').waitFor();
    // The palette lists an extension's commands only once the window has scanned it.
    await until('the command', async () => {
      await editor.keys('Escape', 'F1');
      await editor.type('robots.txt: New File');
      await settle(editor);
      return editor.page.locator('.quick-input-list .focused', { hasText: 'robots.txt: New File' }).isVisible();
    });
    await editor.keys('Escape');
    await startNewFile(editor);
    assert.match(await proposedPath(editor), /\/robots\.txt$/);
    await editor.keys('Escape');
  },
});

export const typingTests = (editor) => ({
  ...completionTests(editor),
  ...pickerTests(editor),
  ...newFileTests(editor),
});
