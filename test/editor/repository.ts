// The main flows where users work: in a git repository with two sites, and with Auto Save on.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { commit } from './git';
import { PanelDriver } from './panelDriver';
import { eventually } from './suites/runAll';
import { CORRECT } from './workspace';

const BLOG = 'apps/blog/public/robots.txt';

export function repositoryTests(editor) {
  const panel = new PanelDriver(editor);
  async function hasNoProblems() {
    // Git's copy opens a moment after the file.
    await editor.page.waitForTimeout(1500);
    await eventually(() => assert.deepEqual(editor.problems(), []), 100);
    await editor.sees('.statusbar-item[id="status.problems"]', /^\s*0\s+0\s*$/);
  }
  async function pick(command, typed) {
    await panel.leave();
    await editor.command('Notifications: Clear All Notifications');
    await editor.command(`robots.txt: ${command}`);
    await editor.sees('.quick-input-widget', 'crawlers');
    await editor.type(`${typed}\n`, 0);
    if (!command.startsWith('Slow')) await editor.where();
  }

  return {
    async 'a correct file has no problems, before and after a commit, and with its diff open'() {
      await editor.command('View: Close All Editors');
      editor.path = join(panel.root, BLOG);
      await editor.quickOpen(editor.path);
      await editor.sees('.view-lines', '/drafts/');
      await hasNoProblems();
      await editor.keys('Control+End');
      await editor.paste('\nUser-agent: Diffbot\nDisallow: /\n');
      await editor.hasWarnings(1);
      await editor.goTo(4, 15);
      await editor.keys('Control+K', 'Control+I');
      await editor.sees('.monaco-hover', 'Moz Link Index');
      await editor.keys('Escape');
      await editor.goTo(7, 15);
      await editor.applyQuickFix('Block all Diffbot agents');
      await editor.holds((text) => text.endsWith('User-agent: Diffbot-User\nDisallow: /\n'));
      await hasNoProblems();
      await editor.page.locator('.editor-actions').getByRole('button', { name: 'Open Changes' }).click();
      await editor.page.locator('.monaco-diff-editor').waitFor();
      await hasNoProblems();
      await editor.screenshot('diff');
      commit(panel.root);
      await hasNoProblems();
    },

    async 'a copy has hovers, and leaves the panel with the file'() {
      await editor.command('View: Close All Editors');
      await editor.quickOpen(editor.path);
      await editor.sees('.view-lines', '/drafts/');
      await editor.keys('Control+End');
      await editor.paste('# Changed\n');
      await editor.holds((text) => text.includes('Changed'));
      await editor.command('robots.txt: Show Crawler Access');
      await panel.isAbout(BLOG);
      await panel.hasFocus();
      await panel.leave();

      await editor.command('Git: Open File (HEAD)');
      await editor.sees('.tab.active', 'HEAD');
      await editor.page.locator('.view-line').getByText('dotbot').first().hover();
      await editor.sees('.monaco-hover', 'Moz Link Index');
      await panel.isAbout(BLOG);
      await editor.page.locator('.tab.active', { hasText: 'HEAD' }).click({ button: 'middle' });
    },

    async 'typed names find their crawlers, and Diffbot comes with its companion'() {
      editor.path = join(panel.root, 'apps/help/public/robots.txt');
      await panel.open('apps/help/public/robots.txt');
      await pick('Block…', 'ahrefs, semrush');
      await editor.holds((text) => /User-agent: AhrefsBot\n[^]*User-agent: SemrushBot\n/.test(text));
      await pick('Block…', 'Diffbot');
      await editor.holds((text) => /User-agent: Diffbot\n[^]*User-agent: Diffbot-User\n/.test(text));
      await pick('Slow Down…', 'google');
      await editor.sees('.notifications-toasts', 'Googlebot ignores Crawl-delay');
      await panel.select('Test URLs');
      await panel.type('#list', '/');
      await panel.type('#agent', 'AhrefsBot, SemrushBot');
      await panel.sees('#urls-summary', /^1 blocked.* 0 allowed/);
      await hasNoProblems();
    },

    async 'after the opt-out, unblocking ClaudeBot offers to exempt it, and leaves no warning'() {
      await panel.leave();
      await editor.keys('Control+A');
      await editor.paste(CORRECT);
      await editor.command('robots.txt: Opt Out of AI Training');
      await editor.answer('__usage_ai-training', '');
      await editor.holds((text) => text.includes('ClaudeBot'));
      await pick('Unblock or Allow…', 'ClaudeBot');
      await editor.sees('.notifications-toasts', 'still applies to ClaudeBot');
      await editor.screenshot('still-opted-out');
      await hasNoProblems();
      await editor.page.getByRole('button', { name: 'Exempt ClaudeBot' }).click();
      await editor.holds((text) => /User-agent: ClaudeBot\n#.*\nDisallow: \/drafts\//.test(text));
      await hasNoProblems();
    },
  };
}
