// Fixes, prompts and refusals, by keyboard.

import { file } from '../support/text';

const ADMIN = 'UA: * | Disallow: /admin/ | |';
const NOTE = '# Copied from the * group, which this crawler no longer reads.';
const MERGED = 'UA: dotbot | Crawl-delay: 1 | UA: CCBot | Disallow: /a';

async function start(editor, short) {
  await editor.keys('Escape', 'Escape');
  await editor.replaceText(file(short));
  await editor.keys('Escape');
}

async function pick(editor, command, token) {
  await editor.command(`robots.txt: ${command}`);
  await editor.answer('crawlers', token);
}

async function retype(editor, text, shown) {
  await editor.keys('Control+A');
  await editor.type(text);
  await editor.sees('.quick-input-message', shown);
}

export const editingTests = (editor) => ({
  async 'type a token, press Ctrl+. and slow it: it keeps the rules of *'() {
    await editor.replaceText(file(ADMIN).slice(0, -1));
    await editor.type('User-agent: dotbot');
    await editor.keys('Escape');
    await editor.applyQuickFix('Slow dotbot');
    await editor.saves(file(`${ADMIN} UA: dotbot | Crawl-delay: 10 | ${NOTE} | Disallow: /admin/`));
  },

  async 'the first fix for a group on one line leaves the site open'() {
    await start(editor, 'UA: * | UA: GPTBot Disallow: /');
    await editor.goTo(2, 22);
    await editor.openQuickFixes('Blocks the whole site for Googlebot');
    await editor.screenshot('consequence');
    await editor.keys('Enter');
    await editor.saves(file('UA: * | Disallow: | | UA: GPTBot | Disallow: /'));
  },

  async 'a refusal shows its reason, and the fix that clears the way'() {
    await start(editor, MERGED);
    await editor.goTo(3, 14);
    await editor.applyQuickFix('Cannot block');
    await editor.sees('.notifications-toasts', 'Line 2 stands between');
    await editor.applyQuickFix('Clear the way on line 2');
    await editor.saves(file('UA: dotbot | Crawl-delay: 1 | Disallow: | UA: CCBot | Disallow: /a'));
  },

  async 'so does a refused command'() {
    await start(editor, MERGED);
    await pick(editor, 'Block…', 'CCBot');
    await editor.where();
    await editor.page.getByRole('button', { name: 'Show the Fix' }).click();
    await editor.sees('.action-widget', 'End the group');
  },

  async 'the folders prompt shows its rules, and refuses what is unclear'() {
    await start(editor, 'UA: GPTBot | Disallow:');
    await pick(editor, 'Block…', 'GPTBot');
    await editor.where('Some paths');
    await editor.sees('.quick-input-widget', 'Paths, with commas');
    await retype(editor, '/my files/', 'one path or several');
    await editor.keys('Enter');
    await retype(editor, 'admin/ shop.example/drafts/,', /Disallow: \/admin\/.*Disallow: \/drafts\//);
    await editor.screenshot('folders');
    await editor.keys('Enter');
    await editor.saves(file('UA: GPTBot | Disallow: /admin/ | Disallow: /drafts/'));
  },

  async "the Slow box takes the crawler's own delay, and no absurd one"() {
    await start(editor, 'UA: * | Crawl-delay: 10 | Disallow: | UA: dotbot | Disallow: /a');
    await pick(editor, 'Slow Down…', 'dotbot');
    await editor.sees('.quick-input-widget', 'Seconds between requests');
    await retype(editor, '999999', 'Above 300 s');
    await retype(editor, '5', 'Seconds between requests');
    await editor.keys('Enter');
    await editor.saves(file('UA: * | Crawl-delay: 10 | Disallow: | UA: dotbot | Crawl-delay: 5 | Disallow: /a'));
  },

  async "at its operator's maximum, Slow says so"() {
    await start(editor, 'UA: MJ12bot | Crawl-delay: 20 | Disallow:');
    await pick(editor, 'Slow Down…', 'MJ12bot');
    await editor.sees('.notifications-toasts', 'The longest delay documented for MJ12bot is 20 s');
  },

  async 'a server block for a search engine asks first'() {
    await pick(editor, 'Make a Server Rule', 'Googlebot');
    await editor.answer('Which web server', 'nginx');
    await editor.sees('.monaco-dialog-box', 'blocks the whole site for Googlebot');
    await editor.keys('Escape');
  },

  async 'fix-all beside a temporary block keeps the other rules'() {
    await start(editor, 'UA: * | Disallow: / | Disallow: /admin/ | Disallow: /admin/');
    await editor.command('Fix All');
    await editor.saves(file('UA: * | Disallow: / | Disallow: /admin/'));
  },
});
