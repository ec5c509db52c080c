// The packaged .vsix, used as a person would: with real key presses. `--screenshots DIR` keeps pictures.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { name, version } from '../../package.json';
import { until } from '../support/programs';
import { startCodeServer } from './codeServer';
import { editingTests } from './editing';
import { intentTests } from './intent';
import { lookTests } from './looks';
import { nextTests } from './next';
import { panelTests } from './panel';
import { pictureTests } from './pictures';
import { repositoryTests } from './repository';
import { siteTests } from './site';
import { assertNoSurprise } from './suites/problems';
import { runAll } from './suites/runAll';
import { trafficTests } from './traffic';
import { typingTests } from './typing';
import { Workbench } from './workbench';
import { EXAMPLE, makeWorkspace } from './workspace';

const keyTests = (editor) => ({
  async 'a hover and a quick fix by keyboard, then one undo'() {
    await editor.goTo(7, 15);
    await editor.keys('Control+K', 'Control+I');
    await editor.sees('.monaco-hover', 'Moz Link Index');
    await editor.screenshot('hover');
    await editor.keys('Escape');

    await editor.goTo(12, 15);
    await editor.openQuickFixes('Block all Diffbot agents');
    await editor.screenshot('quick-fix');
    await editor.keys('Enter');
    await editor.saves(EXAMPLE.replace('Sitemap', 'User-agent: Diffbot-User\nDisallow: /\n\nSitemap'));
    await editor.keys('Control+Z');
    await editor.saves(EXAMPLE);
  },

  async 'a fix that is on offer when the file changes is not applied to the new text'() {
    await editor.goTo(7, 15);
    const entry = await editor.openQuickFixes('Block dotbot');
    const changed = `User-agent: Elsewhere\nDisallow: /\n${EXAMPLE}`;
    writeFileSync(editor.path, changed);
    await editor.sees('.view-lines', 'Elsewhere');
    await entry.waitFor({ state: 'hidden', timeout: 5000 });
    await editor.saves(changed);
  },

  async 'typing "moz" finds dotbot, and Enter after a whole line starts the next'() {
    await editor.replaceText('');
    await editor.type('User-agent: moz');
    await editor.sees('.suggest-widget .focused', 'dotbot');
    await editor.screenshot('completion');
    await editor.type('\n\nDisallow: /\n\nUser-agent: wget\nUser-agent: *\nDisallow:\n', 120);
    await editor.saves('User-agent: dotbot\nDisallow: /\n\nUser-agent: wget\nUser-agent: *\nDisallow:\n');
    await editor.keys('ArrowUp', 'Control+/');
    await editor.saves('User-agent: dotbot\nDisallow: /\n\nUser-agent: wget\nUser-agent: *\n# Disallow:\n');
  },

  async "a new user's shop: start the file, block AI training, slow dotbot, block folders"() {
    await editor.replaceText('');
    await editor.type('shop');
    await editor.sees('.suggest-widget .focused', 'Start: shop');
    await editor.type('\nexample.org');
    await editor.keys('Escape', 'Escape');

    await editor.command('robots.txt: Opt Out of AI Training');
    await editor.sees('.quick-input-list [data-index="0"]', '__usage_ai-training');
    await editor.screenshot('block-ai-training');
    await editor.keys('Enter');
    await editor.command('robots.txt: Slow Down…');
    await editor.answer('Slow crawlers', 'dotbot');
    await editor.answer('Seconds between requests', '');
    await editor.command('robots.txt: Block…');
    await editor.answer('Block crawlers', 'AhrefsBot');
    await editor.where('Some paths');
    await editor.answer('Paths, with commas', '/sale/, /blog/');

    const text = await editor.saves((saved) => saved.includes('Disallow: /blog/'));
    assert.match(text, /^User-agent: GPTBot\nDisallow: \/$/m);
    assert.match(text, /^User-agent: dotbot\nCrawl-delay: 10\n#.*\nDisallow: \/cart\//m);
    assert.doesNotMatch(text, /Diffbot|Googlebot|OAI-SearchBot/);
    assert.match(text, /^User-agent: __usage_ai-training$[^]*^User-agent: CCBot$/m);
    assert.match(text, /Sitemap: https:\/\/example.org\/sitemap.xml\n$/);
  },

  async 'blocking a main search engine asks first'() {
    await editor.command('robots.txt: Block…');
    await editor.answer('Block crawlers', 'Googlebot');
    await editor.where();
    await editor.sees('.monaco-dialog-box', 'Applebot');
    await editor.keys('Escape');
    await editor.saves((saved) => !saved.includes('Googlebot'));
  },

  async 'so does a quick fix'() {
    await editor.replaceText('User-agent: bingbot\nDisallow: /a\n');
    await editor.goTo(1, 15);
    await editor.applyQuickFix('Block the whole site for bingbot');
    await editor.sees('.monaco-dialog-box', 'Block the whole site?');
    await editor.keys('Enter');
    await editor.focusFile();
    await editor.saves('User-agent: bingbot\nDisallow: /\n');
  },

  async 'a log line is identified, and a server rule is made'() {
    await editor.command('robots.txt: Identify a Crawler');
    await editor.answer(
      'A user-agent string',
      '18.97.14.84 - - [01/Jan/2027:10:00:00 +0000] "GET / HTTP/1.1" 200 5 "-" "CCBot/2.0"',
    );
    await until('the answer', async () =>
      (await editor.webviewTexts()).includes('18.97.14.80/29, a range that Common Crawl publishes'),
    );
    await editor.screenshot('identify');
    await editor.goTo(1, 1);
    await editor.command('robots.txt: Make a Server Rule');
    await editor.answer('Answer crawlers with 403', 'Perplexity-User');
    await editor.answer('Which web server', 'nginx');
    await editor.sees('.editor-instance .view-lines', 'return');
  },
});

const firstStepTests = (editor) => ({
  async 'a first configuration keeps what the file does now'() {
    await editor.command('robots.txt: Opt Out of AI Training');
    await editor.answer('Block the ticked crawlers', '');
    await editor.sees('.view-lines', 'GPTBot');
    await editor.command('robots.txt: Set Up Checks for CI');
    await editor.sees('.monaco-dialog-box', 'every ai-training crawler');
    await editor.screenshot('first-checks');
    await editor.keys('Enter');
    await editor.sees('.tab.active', 'robotstxt.config.json');
    assert.deepEqual(JSON.parse(readFileSync(join(editor.path, '../robotstxt.config.json'), 'utf8')).expect, [
      { crawlers: ['Googlebot', 'bingbot'], allowed: ['/'], site: '.' },
      { purposes: ['ai-training'], blocked: ['/*'], site: '.' },
    ]);
  },

  async 'in a long file, the light bulb leads to the fixes'() {
    await editor.replaceText(
      `User-agent: dotbot\n${Array.from({ length: 400 }, (_, at) => `Disallow: /${at}/\n`).join('')}`,
    );
    await editor.goTo(1, 15);
    await editor.page
      .locator('.lightBulbWidget, .glyph-margin-widgets [class*=lightbulb]')
      .filter({ visible: true })
      .first()
      .click();
    await editor.sees('.action-widget', 'Show fixes and actions');
    await editor.keys('Enter');
    await editor.sees('.action-widget', 'Block dotbot');
    await editor.keys('Escape');
  },

  async 'the walkthrough opens an example, and the panel on it'() {
    await editor.command('View: Close All Editors');
    await editor.command('Welcome: Open Walkthrough');
    await editor.answer('Get started with robots.txt', 'Get started with robots.txt');
    await editor.page.getByRole('button', { name: 'Open the Example' }).last().click();
    await editor.hasWarnings(1);
    await editor.screenshot('walkthrough');
    await editor.page.getByText('See who can crawl what').first().click();
    await editor.page
      .getByRole('button', { name: 'Show Crawler Access' })
      .filter({ hasText: 'Show Crawler Access' })
      .last()
      .click();
    await editor.sees('.tab', 'Crawler access: robots.txt (unsaved)');
  },
});

const untrustedTests = (editor) => ({
  async 'it works in an untrusted workspace'() {
    await editor.sees('.statusbar', 'Restricted Mode');
    await editor.command('robots.txt: Show Crawler Access');
    await editor.seesInPanel('#overview-summary', 'Google and Bing');
  },
});

async function runSession(label, testsFor, { expected = [], ...options } = {}) {
  const folder = makeWorkspace();
  const { page, open, host, problems, close } = await startCodeServer({
    vsix: resolve(`${name}-${version}.vsix`),
    ...options,
  });
  const editor = new Workbench(page, join(folder, 'robots.txt'), problems);
  try {
    await open(folder, [['openFile', `vscode-remote://${host}${folder}/robots.txt`]]);
    await page.locator('.squiggly-warning').waitFor({ state: 'attached', timeout: 60_000 });
    await editor.keys('Control+B');
    await editor.focusFile();
    await runAll(
      label,
      testsFor(editor),
      () => assertNoSurprise(problems(), expected),
      (test) => editor.screenshot(`failed-${test.slice(0, 20)}`),
    );
  } finally {
    await close();
  }
}

export const takePictures = () => runSession('pictures', pictureTests, { expected: ['blocks-assets'] });

const AUTO_SAVE = { settings: { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 100 } };

export const SESSIONS = {
  packaged: () => runSession('packaged', keyTests),
  repository: () => runSession('repository', repositoryTests, AUTO_SAVE),
  panel: () => runSession('panel', panelTests, { expected: ['encoding', 'sitemap-url-blocked'] }),
  looks: () => runSession('looks', lookTests),
  editing: () => runSession('editing', editingTests, AUTO_SAVE),
  typing: () => runSession('typing', typingTests),
  site: () => runSession('site', siteTests, { expected: ['build-differs'] }),
  next: () => runSession('next', nextTests, { expected: ['wildcard-rules-dropped'] }),
  traffic: () => runSession('traffic', trafficTests, AUTO_SAVE),
  intent: () => runSession('intent', intentTests, AUTO_SAVE),
  firstSteps: () => runSession('firstSteps', firstStepTests, { ...AUTO_SAVE, expected: ['expectation-failed'] }),
  untrusted: () => runSession('untrusted', untrustedTests, { trusted: false }),
};
