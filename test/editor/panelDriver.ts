import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join, relative, sep } from 'node:path';
import { until } from '../support/programs';

/** A site on loopback. `respond` may wait, and `requests` has the paths that were asked for. */
export async function withSite(respond, use) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(request.url);
    const [status, body] = await respond(request.url);
    response.writeHead(status, { 'content-type': 'text/plain' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    await use({ address: `http://127.0.0.1:${server.address().port}`, requests });
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

/** The Crawler access panel, driven by keys. */
export class PanelDriver {
  constructor(editor) {
    this.editor = editor;
    this.root = dirname(editor.path);
    this.frame = editor.panel;
  }

  write(path, content) {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), content);
    return join(this.root, path);
  }

  /** A palette that opens over a webview gives it the focus back late, and may take it from what has opened since. */
  async leave() {
    const group = this.editor.page.locator('.editor-group-container').first();
    await group.locator('.tab.active .label-name').click();
    // A pointer that rests on the tab opens a hover, which can cover the panel's tabs.
    await this.editor.page.mouse.move(0, 0);
    await group.locator('.monaco-editor.focused').waitFor();
  }

  async open(path) {
    await this.leave();
    await this.editor.quickOpen(join(this.root, path));
    await until(`${path} to open`, () =>
      this.editor.page.locator(`.monaco-editor.focused[data-uri$="/${path}"]`).isVisible(),
    );
  }

  isAbout(path) {
    return this.editor.sees('.tab', `Crawler access: ${path}`);
  }

  /** Each test has a folder of its own, so that none depends on another. */
  async start(folder, content, tab) {
    // A test that failed may have left a prompt open.
    if (await this.editor.page.locator('.quick-input-widget').isVisible()) await this.editor.keys('Escape');
    this.editor.path = this.write(`${folder}/robots.txt`, content);
    await this.open(`${folder}/robots.txt`);
    await this.editor.command('robots.txt: Show Crawler Access');
    await this.isAbout(`${folder}/robots.txt`);
    await this.hasFocus();
    await this.select(tab);
  }

  async select(name) {
    await this.frame.getByRole('tab', { name }).click();
  }

  button(name) {
    return this.frame.getByRole('button', { name }).first();
  }

  /** Playwright's own `press` would not tell VS Code that the panel has the focus. */
  async press(name) {
    await this.frame.getByRole('tab', { selected: true }).click();
    await this.hasFocus();
    await this.button(name).focus();
    await this.editor.keys('Enter');
  }

  async expand(title) {
    const summary = this.frame.locator('details:not([open]) > summary', { hasText: title });
    await this.sees('summary', title);
    if (await summary.count()) await summary.click();
  }

  async type(selector, text) {
    await this.frame.locator(selector).click();
    // VS Code repeats Ctrl+A a moment later, which would select what is typed next.
    await this.frame.locator(selector).clear();
    await this.editor.type(text, 10);
  }

  sees(selector, text) {
    return this.editor.seesInPanel(selector, text);
  }

  text(selector) {
    return this.frame.locator(selector).textContent();
  }

  isPressed(name) {
    return this.sees('[aria-pressed=true]', name);
  }

  /** With `label`, on the control of that name. */
  hasFocus(label) {
    return until(`the focus on ${label ?? 'the panel'}`, () =>
      this.frame.locator('body').evaluate((_, wanted) => {
        const { ariaLabel, textContent, tagName } = document.activeElement;
        return document.hasFocus() && tagName !== 'BODY' && (!wanted || (ariaLabel ?? textContent) === wanted);
      }, label),
    );
  }

  async pickFile(path) {
    // The dialog starts in the folder of the robots.txt.
    for (const name of relative(dirname(this.editor.path), path).split(sep))
      await this.editor.page.locator('.quick-input-list').getByText(name, { exact: true }).click();
  }

  async testFile(path) {
    await this.press('Test a sitemap or list…');
    await this.editor.answer('A file…', '');
    await this.pickFile(path);
    await this.hasFocus('Test a sitemap or list…');
  }

  async testAddress(address) {
    await this.press('Test a sitemap or list…');
    await this.editor.answer('An address…', 'An address');
    await this.editor.answer('The address of the sitemap', address);
    await this.hasFocus('Test a sitemap or list…');
  }

  async compareLive(address) {
    await this.press('Live site…');
    await this.editor.answer('The address of the site', address);
    await this.hasFocus('Live site…');
  }

  async reload() {
    // VS Code restores nothing if the address names a file to open.
    await this.editor.page.evaluate(() => history.replaceState(null, '', location.href.replace(/&payload=.*/, '')));
    const loaded = this.editor.page.waitForEvent('load');
    await this.editor.command('Developer: Reload Window');
    await loaded;
    await this.frame.getByRole('tab', { selected: true }).waitFor({ timeout: 60_000 });
  }
}
