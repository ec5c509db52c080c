// Saying what you want and keeping it true: the AI opt-out, edits of paths, and expectations.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/programs';
import { file } from '../support/text';
import { PanelDriver } from './panelDriver';

const CONFIG = 'robotstxt.config.json';
const OPT_OUT = 'robots.txt: Opt Out of AI Training';
const TWO_GROUPS = file('UA: * | Disallow: /cart/ | | UA: bingbot | Disallow: /cart/');

const robotstxt = (...args) => spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8' });

function assertCheck(folder, wanted) {
  const { status, stdout, stderr } = robotstxt('check', folder);
  assert.equal(status, wanted, stdout + stderr);
  return stdout;
}

const configIn = (folder) => JSON.parse(readFileSync(join(folder, CONFIG), 'utf8'));

const notified = (editor, text) => editor.sees('.notification-toast', text);

/** The key takes the first button of the newest notification. */
async function acceptNotification(editor, text) {
  await notified(editor, text);
  await editor.keys('Control+Shift+A');
}

/** A project of its own, whose configuration is nearer than that of the workspace. */
async function startProject(editor, panel, folder, content) {
  await editor.keys('Escape');
  await editor.command('Notifications: Clear All Notifications');
  panel.write(`${folder}/${CONFIG}`, '{}\n');
  editor.path = panel.write(`${folder}/robots.txt`, content);
  await panel.open(`${folder}/robots.txt`);
  return join(panel.root, folder);
}

const optOutTests = (editor, panel) => ({
  async 'opt out, record it, break it by typing and mend it, with the command line in step'() {
    await editor.command(OPT_OUT);
    await editor.sees('.quick-input-list [data-index="0"]', '__usage_ai-training');
    await editor.sees('.quick-input-title', /Gemini grounding.*Search and AI search/);
    await editor.screenshot('opt-out-list');
    await editor.keys('Enter');
    await notified(editor, 'now opts out');
    const optedOut = await editor.saves((text) => /__usage_ai-training[^]*CCBot/.test(text));
    await editor.screenshot('opted-out');

    await acceptNotification(editor, 'now opts out');
    await editor.sees('.monaco-dialog-box', 'beside robots.txt');
    assert.equal(existsSync(join(panel.root, CONFIG)), false);
    await editor.keys('Enter');
    await notified(editor, `Recorded in ${CONFIG}`);
    assert.deepEqual(configIn(panel.root).expect, [{ purposes: ['ai-training'], blocked: ['/*'], site: '.' }]);
    assertCheck(panel.root, 0);

    const line = optedOut.split('\n').indexOf('User-agent: GPTBot') + 2;
    await editor.goTo(line, 12);
    await editor.type('\nAllow: /blog/', 80);
    await editor.keys('Escape');
    await editor.page.locator('.squiggly-error').first().waitFor({ state: 'attached' });
    await editor.saves((text) => text.includes('Disallow: /\nAllow: /blog/\n'));
    assert.match(assertCheck(panel.root, 1), /expectation-failed/);
    await editor.keys('ArrowLeft', 'Control+K', 'Control+I');
    await editor.sees('.monaco-hover', 'to be blocked for GPTBot');
    await editor.screenshot('expectation-failed');
    await editor.keys('Escape');

    await editor.applyQuickFix(/^Remove/);
    await editor.saves(optedOut);
    await editor.page.locator('.squiggly-error').waitFor({ state: 'detached' });
    assertCheck(panel.root, 0);
  },

  async 'run again, it says what is blocked, and a button lists the unverified names'() {
    await editor.command(OPT_OUT);
    await notified(editor, 'Already blocked: __usage_ai-training');
    await editor.screenshot('opted-out-already');
    await editor.page.getByRole('button', { name: 'Show Unverified Names' }).click();
    await editor.sees('.quick-input-list [data-index="0"]', 'Unverified');
    await editor.screenshot('unverified');
    await editor.keys('Escape');
  },

  async 'with one unticked, the crawlers that are blocked are recorded by name'() {
    const folder = await startProject(editor, panel, 'partial', `${TWO_GROUPS}\n${file('UA: CCBot | Disallow: /')}`);
    await editor.command(OPT_OUT);
    await editor.sees('.quick-input-list', '__usage_ai-training');
    await editor.sees('.quick-input-title', 'Already blocked: CCBot');
    await editor.screenshot('opt-out-partial');
    await editor.type('Bytespider');
    await editor.sees('.quick-input-list [data-index="0"]', 'Bytespider');
    await editor.keys('ArrowDown', 'Space', 'Enter');
    await editor.saves((text) => text.includes('GPTBot') && !text.includes('Bytespider'));
    await acceptNotification(editor, 'ticked crawlers are now blocked');
    await notified(editor, 'Recorded in partial/');
    const [{ crawlers, purposes }] = configIn(folder).expect;
    assert.equal(purposes, undefined);
    assert.deepEqual(
      ['__usage_ai-training', 'GPTBot', 'CCBot', 'Bytespider'].map((token) => crawlers.includes(token)),
      [true, true, true, false],
    );
    assertCheck(folder, 0);
  },
});

const pathTests = (editor, panel) => ({
  async 'a path is blocked for everyone, in one undo step'() {
    await startProject(editor, panel, 'everyone', TWO_GROUPS);
    await editor.command('robots.txt: Block…');
    await editor.answer('Block crawlers', 'everyone');
    await editor.answer('Block paths for everyone', '/drafts/');
    await editor.saves(TWO_GROUPS.replaceAll('/cart/\n', '/cart/\nDisallow: /drafts/\n'));
    await editor.keys('Control+Z');
    await editor.saves(TWO_GROUPS);
  },

  async 'a path is allowed for one crawler, and then for everyone'() {
    const content = file('UA: * | Disallow: /blog/drafts/ | Disallow: /cart/ | | UA: GPTBot | Disallow: /');
    await startProject(editor, panel, 'allow', content);
    await editor.command('robots.txt: Unblock or Allow');
    await editor.sees('.quick-input-list [data-index="0"]', 'Everyone');
    await editor.screenshot('allow-picker');
    await editor.answer('Unblock crawlers', 'GPTBot');
    await editor.where('Some paths');
    await editor.sees('.quick-input-widget', 'Allow paths for GPTBot');
    await editor.type('/blog/');
    await editor.answer('Writes Allow: /blog/', '');
    const text = await editor.saves((saved) => saved.includes('Allow: /blog/'));
    assert.match(text, /GPTBot[^]*Disallow: \/blog\/drafts\//);

    await editor.command('robots.txt: Unblock or Allow');
    await editor.answer('Unblock crawlers', 'Everyone');
    await editor.answer('Allow paths for everyone', '/cart/help');
    await editor.saves((saved) => saved.match(/^Allow: \/cart\/help$/gm)?.length === 2);
  },
});

const panelTests = (editor, panel) => ({
  async 'a wrong key in the configuration is marked by the schema'() {
    await startProject(editor, panel, 'schema', TWO_GROUPS);
    panel.write(`schema/${CONFIG}`, '{ "expects": [] }\n');
    await panel.open(`schema/${CONFIG}`);
    await editor.page.locator('.squiggly-warning, .squiggly-error').first().waitFor({ state: 'attached' });
    await editor.keys('F8');
    await editor.sees('.marker-widget', 'Property expects is not allowed');
    await editor.screenshot('schema');
    panel.write(`schema/${CONFIG}`, '{}\n');
  },

  async 'a row is flipped and expected, and unsaved edits of the configuration stay'() {
    const content = file('UA: * | Content-Signal: ai-train=no | Disallow: /cart/');
    const folder = await startProject(editor, panel, 'rows', content);
    await panel.open(`rows/${CONFIG}`);
    await editor.keys('Control+Home', 'ArrowRight');
    await editor.paste('"knownTokens": ["ShopMonitor"]');
    await panel.start('rows', content, 'Test URLs');
    await panel.type('#list', '/cart/help\n/about');
    await panel.sees('#urls-summary', /^1 blocked.* 1 allowed/);
    await editor.screenshot('row-buttons');
    await panel.press('Allow…: /cart/help');
    await editor.answer('Allow only /cart/help for all crawlers that follow *', '');
    await panel.sees('#urls-summary', '2 allowed');
    await panel.hasFocus('Block…: /cart/help');
    await editor.savesOnce((text) => text.includes('Allow: /cart/help'));

    await panel.press('Always check: /cart/help');
    await notified(editor, '/cart/help is allowed for Googlebot');
    const { knownTokens, expect } = configIn(folder);
    assert.deepEqual(knownTokens, ['ShopMonitor']);
    assert.deepEqual(expect[0].allowed, ['/cart/help']);
    assertCheck(folder, 0);
    await panel.press('Always check: /cart/help');
    await notified(editor, 'Already recorded');
    await editor.screenshot('row-expected');
    await editor.page.getByRole('button', { name: 'Open the File' }).first().click();
    await until('the file to open', () =>
      editor.page.locator(`.monaco-editor.focused[data-uri$="rows/${CONFIG}"]`).isVisible(),
    );
  },

  async 'the overview shows preferences, no Allow button, and Diffbot once'() {
    await editor.command('Notifications: Clear All Notifications');
    await panel.select('Overview');
    await panel.sees('.exceptions', 'Content-Signal');
    for (const summary of await panel.frame.locator('summary').all()) await summary.click();
    assert.equal((await panel.text('[data-key="row Diffbot"]')).match(/Diffbot/g).length, 1);
    assert.equal(
      await panel.frame
        .locator('#overview-result')
        .getByRole('button', { name: /^Allow/ })
        .count(),
      0,
    );
    await panel.frame.locator('.exceptions').scrollIntoViewIfNeeded();
    await editor.screenshot('overview-preferences');
  },
});

export function intentTests(editor) {
  const panel = new PanelDriver(editor);
  return Object.assign({}, ...[optOutTests, pathTests, panelTests].map((tests) => tests(editor, panel)));
}
