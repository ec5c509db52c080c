// From a week of logs to an edit.

import assert from 'node:assert/strict';
import { logOf, request } from '../support/logs';
import { until } from '../support/programs';
import { WEEK_FILES, WEEK_ROBOTS } from '../support/week';
import { PanelDriver } from './panelDriver';

const MARKUP = '/<img/src=x>';

/** Opens the log beside its robots.txt, as a user would. */
export async function openWeek(editor, panel, folder) {
  for (const [name, content] of Object.entries(WEEK_FILES)) panel.write(`${folder}/logs/${name}`, content);
  await panel.open(`${folder}/logs/access.log`);
  await editor.command('robots.txt: Show Crawler Traffic');
  await editor.answer('Read the rotated logs too?', '');
  await panel.sees('#findings', '?color=');
}

export function trafficTests(editor) {
  const panel = new PanelDriver(editor);

  async function fromMenu(path, name) {
    await panel.open(path);
    await editor.page
      .locator('.monaco-editor.focused .view-line')
      .first()
      .click({ button: 'right', position: { x: 30, y: 5 } });
    await editor.page.waitForTimeout(500);
    await editor.page.getByRole('menuitem', { name }).click();
  }

  return {
    async 'the first screen names who ignores the file and the trap, with eight rows'() {
      await editor.page.setViewportSize({ width: 1366, height: 768 });
      await panel.start('shop', WEEK_ROBOTS, 'Traffic');
      await openWeek(editor, panel, 'shop');
      assert.deepEqual(await panel.frame.locator('#findings strong').allTextContents(), [
        'Bytespider still crawls blocked URLs (770 requests)',
        "?color= takes 56% of crawlers' requests",
      ]);
      const eighth = panel.frame.locator('#traffic-crawlers tbody tr').nth(7);
      assert.ok(await eighth.evaluate((row) => row.getBoundingClientRect().bottom <= innerHeight));
      await panel.open('shop/robots.txt');
      await editor.screenshot('traffic');
    },

    async 'the trap is blocked from its button, and the saving outlasts a save and a reload'() {
      await panel.press('Block it: ?color=');
      await editor.sees('.quick-input-list .focused', 'Would have saved 5,250 requests');
      await editor.screenshot('traffic-choices');
      await editor.answer('For all crawlers', '');
      await panel.sees('.saving', 'saved 5,250 requests');
      await editor.holds((text) => text.includes('Disallow: /*?color=\nDisallow: /*&color=\n'));
      await panel.reload();
      await panel.sees('.saving', 'saved 5,250 requests');
      await panel.sees('#findings', 'Blocked');
      assert.equal(await panel.frame.locator('#findings tbody tr').count(), 2);
    },

    async "a crawler's details have its steps, and a hover has its traffic"() {
      await panel.press('Details of AhrefsBot');
      await panel.press('Block AhrefsBot');
      await panel.sees('.saving', 'AhrefsBot');
      await editor.screenshot('traffic-details');
      await editor.replaceText('User-agent: GPTBot\nDisallow: /\n');
      await editor.goTo(1, 15);
      await editor.keys('Control+K', 'Control+I');
      await editor.sees('.monaco-hover', '1,807 requests');
      await editor.keys('Escape');
    },

    async 'the crawler that continues leads to a server rule, and Verify asks first'() {
      await panel.press('Make a server rule for Bytespider');
      await editor.answer('Which web server', 'nginx');
      await editor.sees('.editor-instance .view-lines', 'Bytespider');
      await panel.press('Verify crawlers…');
      await editor.sees('.monaco-dialog-box', 'fetches address lists from');
      await editor.keys('Escape');
    },

    async 'Identify in a log remembers the robots.txt, and keeps to one column'() {
      panel.write('other/one.log', logOf([request({ target: MARKUP }), request({ agent: 'curl/8', target: MARKUP })]));
      const groups = editor.page.locator('.editor-group-container');
      await fromMenu('other/one.log', 'Identify a Crawler');
      await until('the answer', async () => (await editor.webviewTexts()).includes('This file blocks that'));
      const count = await groups.count();
      await fromMenu('other/one.log', 'Identify a Crawler');
      await editor.page.waitForTimeout(1000);
      assert.equal(await groups.count(), count);
    },

    async 'another log asks before it replaces the week, and its paths stay text'() {
      await fromMenu('other/one.log', 'Show Crawler Traffic');
      await editor.sees('.monaco-dialog-box', 'Replace the logs');
      await editor.keys('Enter');
      await panel.sees('#traffic-summary', 'one.log');
      await panel.frame.getByRole('button', { name: 'Details of GPTBot' }).click();
      await panel.sees('.details', MARKUP);
    },

    async 'a site without a robots.txt gets one, with the edit in it'() {
      // The server rule is a buffer that was never saved.
      await editor.page.locator('.tab', { hasText: 'Untitled' }).first().click();
      await editor.command('View: Revert and Close Editor');
      await editor.command('View: Close All Editors');
      await editor.command('robots.txt: Show Crawler Traffic');
      await panel.sees('button', 'Open the robots.txt');
      if (!(await panel.button('Block GPTBot').isVisible())) await panel.press('Details of GPTBot');
      await panel.press('Block GPTBot');
      await editor.answer('The robots.txt of this site', 'Create one');
      await editor.answer('Create a robots.txt', 'other/');
      editor.path = `${panel.root}/other/robots.txt`;
      await panel.sees('.saving', 'from GPTBot');
      await editor.holds((text) => text === 'User-agent: GPTBot\nDisallow: /\n');
    },
  };
}
