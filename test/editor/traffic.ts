// From a log to an edit.

import { logOf, request } from '../support/logs';
import { PanelDriver } from './panelDriver';

const MARKUP = '/<img/src=x>';
const visits = (count, agent, bytes, target = '/shop') =>
  Array.from({ length: count }, (_, at) =>
    request({ agent, bytes, target, time: new Date(Date.UTC(2027, 0, 2) + at * 2000) }),
  );
const LOG = logOf([
  ...visits(90, 'dotbot', 1000, MARKUP),
  ...visits(40, 'GPTBot', 1e6),
  ...visits(5, 'Perplexity-User', 10),
  ...visits(9, 'Mozilla/5.0', 10),
]);

export function trafficTests(editor) {
  const panel = new PanelDriver(editor);
  const first = '#traffic-result li:first-child';

  return {
    async "a log's context menu shows its crawlers, with no robots.txt open"() {
      panel.write('logs/access.log', LOG);
      await editor.command('View: Close All Editors');
      await editor.quickOpen(`${panel.root}/logs/access.log`);
      await editor.sees('.view-lines', 'dotbot');
      await editor.page.locator('.view-lines').first().click({ button: 'right' });
      await editor.page.waitForTimeout(500);
      await editor.page.getByRole('menuitem', { name: 'Show Crawler Traffic' }).click();
      await panel.sees('#traffic-summary', 'crawlers made 135 requests and 40 MB');
      await panel.frame.locator(`${first} summary`).click();
      await panel.sees(first, MARKUP);
    },

    async 'the costliest crawler is blocked from its row, and the saving is shown'() {
      await panel.press('bytes');
      await panel.sees(first, 'GPTBot');
      await panel.press('Block GPTBot');
      await editor.answer('The robots.txt of this site', 'robots.txt');
      await panel.sees('.saving', 'saved 40 requests and 40 MB from GPTBot');
      await panel.sees(first, 'This file refuses 40 requests');
      await editor.screenshot('traffic');
      await panel.select('Changes');
      await panel.sees('#changes .saving', 'saved 40 requests and 40 MB');
    },

    async 'a hover has the traffic, and the tab outlasts a reload'() {
      await panel.select('Traffic');
      await editor.goTo(7, 15);
      await editor.keys('Control+K', 'Control+I');
      await editor.sees('.monaco-hover', 'In access.log: 90 requests');
      await editor.keys('Escape');
      await panel.reload();
      await panel.sees('li', 'It is faster than its Crawl-delay');
    },

    async 'with only the panel left, a step opens the file beside it'() {
      await editor.focusFile();
      await editor.keys('Control+S');
      await editor.command('View: Close All Editors in Group');
      await panel.sees('button', 'Open the robots.txt');
      await panel.press('Block dotbot');
      await editor.answer('The robots.txt of this site', 'robots.txt');
      await panel.sees('.saving', 'from dotbot');
    },

    async 'a crawler that ignores robots.txt leads to a server rule'() {
      await panel.press('Make a server rule for Perplexity-User');
      await editor.answer('Which web server', 'nginx');
      await editor.sees('.editor-instance .view-lines', 'refused_crawler');
    },
  };
}
