// The Crawler access panel, by keyboard.

import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { until } from '../support/programs';
import { file } from '../support/text';
import { commit } from './git';
import { PanelDriver, withSite } from './panelDriver';

const EXAMPLE = readFileSync('examples/robots.txt', 'utf8');
const CART = file('UA: * | Disallow: /cart/');

const urlset = (...paths) =>
  `<urlset>${paths.map((path) => `<url><loc>https://example.com${path}</loc></url>`).join('')}</urlset>`;
const index = (...urls) =>
  `<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`;

/** Longer than the panel takes to look for changes by itself. For what gives no sign to wait for. */
const aWhile = (editor) => editor.page.waitForTimeout(1500);

async function addLine(editor, panel, path, line) {
  await panel.open(path);
  await editor.keys('Control+End');
  await editor.paste(`${line}\n`);
}

const windowTests = (editor, panel) => ({
  async 'it opens from the title bar, names the folder, and is not covered by a file'() {
    await editor.page.getByLabel('Show Crawler Access').click();
    await panel.isAbout('shop/robots.txt');
    await panel.hasFocus('Overview');
    const notes = panel.write('docs/notes.md', 'Notes');
    // From the panel, whose group is then the one that files would open in.
    await editor.quickOpen(notes);
    await editor.sees('.tab.active', 'notes.md');
    await editor.sees('.tab.active', 'Crawler access');
    assert.equal(await editor.page.locator('.editor-group-container').count(), 2);
  },

  async 'after a button the focus stays in its row, and save, undo and redo reach the file'() {
    await panel.start('keys', CART, 'Overview');
    await panel.expand('Datasets');
    await panel.press('Block CCBot');
    await panel.hasFocus('Unblock CCBot');
    const blocked = await editor.savesOnce((text) => text.includes('CCBot'));
    await panel.hasFocus('Unblock CCBot');
    await editor.keys('Control+Z');
    await panel
      .button('Block CCBot')
      .and(panel.frame.getByText('Block', { exact: true }))
      .waitFor();
    await editor.savesOnce((text) => text === CART);
    await panel.select('Overview');
    await editor.keys('Control+Y');
    await panel.button('Unblock CCBot').waitFor();
    await editor.savesOnce((text) => text === blocked);
  },

  async 'the focus comes back from a prompt, and goes to the file after a dialog'() {
    await panel.start('prompts', CART, 'Overview');
    await panel.expand('Datasets');
    await panel.press('Slow CCBot');
    await editor.answer('Seconds between requests', '');
    await panel.sees('tr:has-text("CCBot")', 'waits 2 s');
    await panel.hasFocus();
    await editor.savesOnce((text) => text.includes('Crawl-delay: 2'));

    await panel.expand(/^Search/);
    await panel.press(/^Block Googlebot$/);
    await editor.sees('.monaco-dialog-box', 'Applebot');
    await aWhile(editor);
    await editor.keys('Enter');
    await panel.sees('button', 'Unblock');
    await editor.sees('.editor-instance .monaco-editor.focused', 'Googlebot');
    await editor.savesOnce((text) => text.includes('Googlebot'));
    await panel.frame.locator('summary', { hasText: /^Search/ }).click();
  },

  async 'a double-click on a row is one edit, though the rows move'() {
    await panel.start('double', CART, 'Overview');
    await panel.expand('SEO');
    await panel.button('Block dotbot').dblclick({ delay: 120 });
    await panel.button('Unblock dotbot').waitFor();
    await aWhile(editor);
    await editor.saves(`${CART}\nUser-agent: dotbot\nDisallow: /\n`);
  },

  async 'undo in a text box leaves the file alone'() {
    await panel.start('box', CART, 'Test URLs');
    await addLine(editor, panel, 'box/robots.txt', 'Disallow: /kept');
    await panel.type('#list', '/kept');
    await panel.sees('#urls-summary', '1 blocked');
    await editor.keys('Control+Z');
    await until('the undo', async () => (await panel.frame.locator('#list').inputValue()) !== '/kept');
    await editor.savesOnce((text) => text.includes('/kept'));
  },

  async 'a button that fails says why until the next action, and the tab stays'() {
    await panel.start('failure', file('UA: dotbot | Crawl-delay: 60 | Disallow:'), 'Overview');
    await panel.expand('SEO');
    await panel.press('Slow SEO');
    await editor.answer('the ticked crawlers', '');
    await panel.sees('#failure', '60 s');
    await aWhile(editor);
    await panel.sees('#failure', '60 s');
    await panel.sees('#overview-result', 'dotbot');
    await editor.screenshot('failure');
    await panel.frame.locator('summary', { hasText: 'SEO' }).click();
    await panel.select('Changes');
    await until('the error to go', async () => (await panel.text('#failure')) === '');
  },

  async 'a site that is mostly blocked is not called partly blocked, in the panel or a picker'() {
    await panel.start('closed', file('UA: * | Disallow: / | Allow: /ads.txt | | UA: CCBot | Disallow: /a'), 'Overview');
    await panel.sees('summary:has-text("Datasets")', /\d+ blocked/);
    await panel.sees('.exceptions', 'CCBot');
    await panel.expand('Datasets');
    await panel.sees('tr:has-text("omgilibot")', 'mostly blocked');
    await editor.screenshot('mostly-closed');
    await panel.leave();
    await editor.command('robots.txt: Block…');
    await editor.sees('.quick-input-list', 'mostly blocked');
    await editor.keys('Escape');
  },

  async 'a reload keeps the panel, its tab, its URLs and the baseline'() {
    await panel.start('reload', CART, 'Changes');
    const hash = commit(dirname(editor.path));
    await panel.press('Last commit');
    await panel.sees('#changes-summary', hash);
    await panel.select('Test URLs');
    await panel.type('#agent', 'bingbot');
    await panel.type('#list', '/cart/1\n/about');
    await panel.sees('#urls-summary', '1 blocked, 1 allowed');
    await panel.reload();
    await panel.isAbout('reload/robots.txt');
    await panel.sees('#urls-summary', '1 blocked, 1 allowed');
    assert.equal(await panel.frame.locator('#list').inputValue(), '/cart/1\n/about');
    assert.equal(await panel.frame.locator('#agent').inputValue(), 'bingbot');
    await panel.select('Changes');
    await panel.sees('#changes-summary', hash);
    await editor.quickOpen(panel.write('reload/notes.md', 'Notes'));
    await editor.sees('.tab.active', 'notes.md');
    await editor.sees('.tab.active', 'Crawler access');
  },
});

async function startUrls(panel, folder, content = CART) {
  await panel.start(folder, content, 'Test URLs');
  await panel.type('#agent', 'Googlebot');
  await panel.type('#list', '/typed');
  await panel.sees('#urls-result', '/typed');
}

const urlTests = (editor, panel) => ({
  async 'a typed URL gets a verdict, which follows edits and links to its line'() {
    await panel.start('typed', CART, 'Overview');
    await editor.keys('ArrowRight');
    await panel.type('#list', '/products/lamp');
    await panel.sees('#urls-result tr:has-text("/products/lamp")', 'allowed');
    await addLine(editor, panel, 'typed/robots.txt', 'Disallow: /products/');
    await panel.sees('#urls-result tbody tr >> nth=0', 'blocked');
    await panel.press('line 3');
    await editor.sees('.statusbar', 'Ln 3,');
    await editor.savesOnce((text) => text.includes('/products/'));
  },

  async 'other hosts and non-URLs are pointed out, and markup stays text'() {
    await startUrls(panel, 'hosts', EXAMPLE);
    await panel.type('#list', 'https://example.com/cart/1\nhttps://example.net/a\n<img src=x>\n/about');
    await panel.sees('#urls-summary', '1 blocked, 2 allowed, 1 on another host, 1 line not valid');
    await panel.sees('#urls-result', '<img src=x>');
    assert.equal(await panel.frame.locator('img').count(), 0);
  },

  async 'a gzipped sitemap of 50,000 URLs shows the blocked ones first, until the user types'() {
    await startUrls(panel, 'large');
    const paths = Array.from({ length: 50_000 }, (_, at) => `/${at % 10_000 === 9_999 ? 'cart' : 'item'}/${at}`);
    await panel.testFile(panel.write('large/sitemap.xml.gz', gzipSync(urlset(...paths))));
    await panel.sees('#urls-summary', '5 blocked, 49,995 allowed');
    await panel.sees('#urls-result tbody tr >> nth=0', '/cart/9999');
    await panel.sees('#source', 'sitemap.xml.gz');
    await panel.type('#list', '/cart/typed');
    await panel.sees('#urls-summary', '1 blocked, 0 allowed');
    assert.equal(await panel.frame.locator('#source').isVisible(), false);
  },

  async 'an export is read by its URL column, also after a reload'() {
    await startUrls(panel, 'export', file('UA: * | Disallow: /*.pdf$'));
    await panel.testFile(panel.write('export/pages.csv', 'URL,Last crawled\nhttps://example.com/a.pdf,2026-10-11\n'));
    await panel.sees('#urls-summary', '1 blocked, 0 allowed');
    await panel.reload();
    await panel.sees('#source', 'pages.csv');
    await panel.sees('#urls-summary', '1 blocked, 0 allowed');
  },

  async 'results follow the files of an index, also when a build makes their folder again'() {
    await startUrls(panel, 'built');
    const build = (...paths) => {
      panel.write('built/out/pages.xml', urlset(...paths));
      return panel.write('built/out/index.xml', index('https://example.com/pages.xml'));
    };
    const path = build('/a');
    await panel.testFile(path);
    await panel.sees('#source', 'index.xml');
    await panel.sees('#urls-result', 'example.com/a');
    panel.write('built/out/pages.xml', urlset('/a', '/cart/1'));
    await panel.sees('#urls-summary', '1 blocked, 1 allowed');
    rmSync(dirname(path), { recursive: true });
    await panel.sees('#urls-error', 'index.xml');
    assert.equal(await panel.text('#urls-summary'), '');
    await editor.screenshot('urls-error');
    build('/cart/1', '/cart/2');
    await panel.sees('#urls-summary', '2 blocked, 0 allowed');
    assert.equal(await panel.text('#urls-error'), '');
  },

  async 'a sitemap that appears beside its index is read'() {
    await startUrls(panel, 'late');
    await panel.testFile(panel.write('late/index.xml', index('https://example.com/pages.xml')));
    await panel.button('Fetch the missing sitemaps from example.com').waitFor();
    panel.write('late/pages.xml', urlset('/cart/1'));
    await panel.sees('#urls-summary', /1 blocked, 0 allowed$/);
  },

  async 'a misspelt crawler gets a question in place of verdicts, and the boxes stay'() {
    await startUrls(panel, 'misspelt');
    await panel.type('#agent', 'Googelbot');
    await panel.sees('#urls-error', 'Googlebot');
    assert.equal(await panel.text('#urls-result'), '');
    await panel.type('#agent', 'Googlebot');
    await panel.sees('#urls-result', '/typed');
  },

  async 'the sitemaps of an index are fetched only from hosts that the user agreed to'() {
    const respond = () => [200, urlset('/cart/1')];
    await withSite(respond, (site) =>
      withSite(respond, async (other) => {
        await startUrls(panel, 'consent');
        const first = `${site.address}/far.xml`;
        await panel.testFile(panel.write('consent/index.xml', index(first)));
        await panel.button('Fetch the missing sitemaps from 127.0.0.1').waitFor();
        await editor.screenshot('consent');
        assert.deepEqual(site.requests, []);
        await panel.press('Fetch the missing sitemaps from');
        await panel.sees('#urls-summary', '1 blocked');
        await panel.hasFocus();

        panel.write('consent/index.xml', index(first, `${other.address.replace('127.0.0.1', 'localhost')}/new.xml`));
        await panel.button(/Fetch the missing sitemaps from .*localhost/).waitFor();
        assert.deepEqual(other.requests, []);
      }),
    );
  },

  async 'an address is fetched once, and not again by an edit or a reload'() {
    await withSite(
      () => [200, urlset('/cart/1', '/sale/1')],
      async ({ address, requests }) => {
        await startUrls(panel, 'address');
        await panel.testAddress(`${address}/sitemap.xml`);
        await panel.sees('#urls-summary', '1 blocked, 1 allowed');
        await addLine(editor, panel, 'address/robots.txt', 'Disallow: /sale/');
        await panel.sees('#urls-summary', '2 blocked');
        await editor.savesOnce((text) => text.includes('/sale/'));
        await panel.reload();
        await panel.sees('#urls-summary', 'Nothing is fetched');
        assert.deepEqual(requests, ['/sitemap.xml']);
        await panel.press('Read again');
        await panel.sees('#urls-summary', '2 blocked');
      },
    );
  },
});

const changeTests = (editor, panel) => ({
  async 'changes have their lines, and records count too'() {
    await panel.start('lines', CART, 'Changes');
    await panel.isPressed('Saved file');
    await addLine(editor, panel, 'lines/robots.txt', 'Disallow: /old/\nSitemap: https://example.com/sitemap.xml');
    await panel.sees('#changes-result tr:has(.record)', 'line 4');
    await panel.press('line 3');
    await editor.sees('.statusbar', 'Ln 3,');
    await editor.keys('Control+S');
    await panel.sees('#changes-summary', 'No change');
  },

  async '"Last commit" says in place that it has no such file, and follows new commits'() {
    await panel.start('commits', CART, 'Changes');
    await panel.press('Last commit');
    await panel.sees('#changes-error', 'not in the last commit');
    await aWhile(editor);
    await panel.sees('#changes-error', 'not in the last commit');
    assert.equal(await panel.text('#changes-summary'), '');
    await panel.sees('#changes-summary', `(${commit(dirname(editor.path))}). No change`);
    await addLine(editor, panel, 'commits/robots.txt', 'Disallow: /new/');
    await editor.savesOnce((text) => text.includes('/new/'));
    await panel.sees('#changes-result', '/new/');
    await panel.sees('#changes-summary', `(${commit(dirname(editor.path))}). No change`);
  },

  async 'each file keeps its baseline, its button shows it, and another file is followed on disk'() {
    await panel.start('first', CART, 'Changes');
    const old = panel.write('first/old.txt', file('UA: * | Disallow: /old/'));
    await panel.press('Another file…');
    await panel.pickFile(old);
    await panel.hasFocus('Another file…');
    await panel.sees('#changes-result', '/old/');
    await panel.start('second', CART, 'Changes');
    await panel.isPressed('Saved file');
    await panel.sees('#changes-summary', 'Compared with the saved file. No change');
    await panel.open('first/robots.txt');
    await panel.isPressed('Another file…');
    await panel.sees('#changes-result', '/old/');
    panel.write('first/old.txt', CART);
    await panel.sees('#changes-summary', 'Compared with first/old.txt. No change');
  },

  async 'a fetch that fails leaves its error, not "No change", and a cancelled one changes nothing'() {
    await panel.start('down', CART, 'Changes');
    await panel.press('Live site…');
    await editor.sees('.quick-input-widget', 'The address of the site');
    await editor.keys('Escape');
    await panel.sees('#changes-summary', 'Compared with the saved file');
    await panel.hasFocus('Live site…');
    let closed;
    await withSite(undefined, ({ address }) => (closed = address));
    await panel.compareLive(closed);
    await panel.sees('#changes-error', closed);
    await panel.open('down/robots.txt');
    await aWhile(editor);
    await panel.sees('#changes-error', closed);
    assert.equal(await panel.text('#changes-summary'), '');
    await editor.screenshot('changes-error');
    await panel.press('Saved file');
    await panel.sees('#changes-summary', 'No change');
    assert.equal(await panel.text('#changes-error'), '');
  },

  async 'a slow fetch lands on the file that asked for it'() {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await withSite(
      () => held,
      async ({ address, requests }) => {
        panel.write('bystander/robots.txt', CART);
        await panel.start('slow', CART, 'Changes');
        await panel.compareLive(address);
        await until('the request', () => requests.length > 0);
        await panel.sees('#changes-summary', 'Waiting for the live site');
        await panel.open('bystander/robots.txt');
        await panel.isAbout('bystander/robots.txt');
        release([503, '']);
        await aWhile(editor);
        await panel.sees('#changes-summary', 'Compared with the saved file. No change');
        await panel.open('slow/robots.txt');
        await panel.sees('#changes-summary', 'Status 503');
        await panel.isPressed('Live site…');
      },
    );
  },

  async 'the palette opens a closed panel on the comparison'() {
    await withSite(
      () => [200, file('UA: * | Disallow: /cart/ | Disallow: /live/')],
      async ({ address }) => {
        await panel.start('palette', CART, 'Overview');
        await editor.page
          .locator('.tab', { hasText: 'Crawler access' })
          .getByLabel(/^Close/)
          .click();
        await editor.page.locator('iframe.webview').waitFor({ state: 'detached' });
        await editor.command('robots.txt: Compare With');
        await editor.answer('Compare with', 'live');
        await editor.answer('The address of the site', address);
        await panel.sees('#changes-result', '/live/');
        await panel.isPressed('Live site…');
        assert.equal(await editor.page.locator('.editor-group-container').count(), 2);
      },
    );
  },

  async 'a live file that was never saved is equal to itself'() {
    await withSite(
      () => [200, CART],
      async ({ address }) => {
        await panel.start('unsaved', CART, 'Changes');
        await panel.leave();
        await editor.command("robots.txt: Open a Site's robots.txt");
        await editor.answer('The address of the site', address);
        await panel.sees('#changes-summary', '(never saved). No change');
        await editor.sees('.tab', '127.0.0.1 robots.txt');
        await editor.keys('Control+End');
        await editor.paste('Disallow: /new/\n');
        await panel.sees('#changes-summary', '1 change');
        await editor.command('View: Revert and Close Editor');
        await panel.isAbout('unsaved/robots.txt');
        await editor.command('Notifications: Clear All Notifications');
      },
    );
  },

  async 'a UTF-16 file is equal to itself, saved or committed'() {
    await panel.start('wide', Buffer.from(`\uFEFF${CART}`, 'utf16le'), 'Changes');
    await panel.sees('#changes-summary', 'Compared with the saved file. No change');
    await addLine(editor, panel, 'wide/robots.txt', 'Disallow: /new/');
    await panel.sees('#changes-summary', 'Compared with the saved file. 1 change');
    await panel.sees('#changes-result', '/new/');
    const hash = commit(dirname(editor.path));
    await panel.press('Last commit');
    await panel.sees('#changes-summary', `(${hash}). 1 change`);
    await editor.savesOnce((text) => text.includes('n\0e\0w'));
  },
});

export function panelTests(editor) {
  const panel = new PanelDriver(editor);
  return Object.assign({}, ...[windowTests, urlTests, changeTests].map((tests) => tests(editor, panel)));
}
