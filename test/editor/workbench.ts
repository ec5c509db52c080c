import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { until } from '../support/programs';

const screenshots = process.argv.includes('--screenshots')
  ? process.argv[process.argv.indexOf('--screenshots') + 1]
  : undefined;

/** VS Code's window, driven by keys. */
export class Workbench {
  constructor(page, path, problems) {
    this.problems = problems;
    this.page = page;
    this.path = path;
    this.panel = page.frameLocator('iframe.webview').first().frameLocator('#active-frame');
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key, { delay: 40 });
  }

  type(text, delay = 30) {
    return this.page.keyboard.type(text, { delay });
  }

  paste(text) {
    return this.page.keyboard.insertText(text);
  }

  hasWarnings(count) {
    const warnings = this.page.locator('.editor-instance .squiggly-warning');
    return until(`${count} warnings`, async () => (await warnings.count()) === count);
  }

  sees(selector, text) {
    return this.page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor({ timeout: 15_000 });
  }

  seesInPanel(selector, text) {
    return this.panel.locator(selector).filter({ hasText: text }).first().waitFor({ timeout: 15_000 });
  }

  async webviewTexts() {
    const texts = this.page.frames().map((frame) => frame.evaluate(() => document.body?.innerText).catch(() => ''));
    return (await Promise.all(texts)).join('\n');
  }

  /** VS Code drops the key press if diagnostics arrive at that moment, so it is repeated. */
  async openQuickFixes(title) {
    const entry = this.page.locator('.action-widget').getByText(title);
    await until(title, async () => {
      await this.keys('Control+.');
      return entry.waitFor({ timeout: 2000 }).then(
        () => true,
        () => false,
      );
    });
    return entry;
  }

  async applyQuickFix(title) {
    await this.openQuickFixes(title);
    const focused = this.page.locator('.action-widget .focused', { hasText: title });
    await until(title, async () => (await focused.isVisible()) || void (await this.keys('ArrowDown')), 10);
    await this.keys('Enter');
  }

  /** Types into the quick input that shows `prompt`, and accepts. */
  async answer(prompt, text) {
    await this.sees('.quick-input-widget', prompt);
    if (text) await this.page.locator('.quick-input-box input').fill(text);
    await this.page.waitForTimeout(400);
    await this.page.locator('.quick-input-box input').press('Enter', { delay: 40 });
  }

  /** The second question of Block and Unblock. */
  where(label = 'The whole site') {
    return this.answer('where?', label);
  }

  async command(title) {
    await this.page.waitForTimeout(300);
    // The palette lists only what applies at the moment that it opens.
    await until(title, async () => {
      await this.keys('F1');
      await this.page.locator('.quick-input-box input').fill(`>${title}`);
      const entry = this.page.locator('.quick-input-list .focused').filter({ hasText: title, visible: true });
      return entry.waitFor({ timeout: 5000 }).then(
        () => true,
        () => this.keys('Escape'),
      );
    });
    await this.keys('Enter');
  }

  async quickOpen(path) {
    await this.keys('F1');
    await this.page.locator('.quick-input-box input').fill(path);
    await this.sees('.quick-input-list .focused', new RegExp(`${basename(path)}.*${basename(dirname(path))}`));
    await this.keys('Enter');
  }

  async focusFile() {
    const tabs = this.page.locator(`.tab[data-resource-name="${basename(this.path)}"]`);
    const active = tabs.and(this.page.locator('.active'));
    await ((await active.count()) > 0 ? active : tabs).first().click();
  }

  async goTo(line, column) {
    await this.focusFile();
    await this.page.waitForTimeout(300);
    await this.keys('Control+G');
    await this.page.locator('.quick-input-box input').fill(`:${line}:${column}`);
    await this.sees('.quick-input-list', `line ${line}`);
    await this.keys('Enter');
    await this.sees('.statusbar', `Ln ${line}, Col ${column}`);
  }

  async replaceText(text) {
    await this.focusFile();
    await this.keys('Control+A', 'Delete');
    await this.paste(text);
  }

  /** Saves until the file on disk is as wanted, and returns it. */
  async saves(wanted) {
    let text;
    const isWanted = async () => {
      await this.keys('Control+S');
      text = readFileSync(this.path, 'utf8');
      return typeof wanted === 'string' ? text === wanted : wanted(text);
    };
    await until('the saved text', isWanted, 10).catch(() => {
      throw new Error(`The file holds ${JSON.stringify(text)}`);
    });
    return text;
  }

  /** Presses Ctrl+S just once, so a key that gets lost fails the test. */
  async savesOnce(isWanted) {
    await this.keys('Control+S');
    return this.holds(isWanted);
  }

  /** Waits for Auto Save. */
  async holds(isWanted) {
    const read = () => readFileSync(this.path, 'utf8');
    await until('the saved text', () => isWanted(read()), 10);
    return read();
  }

  async screenshot(name) {
    if (!screenshots) return;
    await this.page.waitForTimeout(700);
    await this.page.screenshot({ path: join(screenshots, `${name}.png`) });
  }
}
