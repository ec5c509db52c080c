// Every tab of the panel, narrow and wide, in light, dark and high contrast.

import axe from 'axe-core';
import assert from 'node:assert/strict';
import { until } from '../support/programs';
import { PanelDriver } from './panelDriver';
import { openWeek } from './traffic';
import { EXAMPLE } from './workspace';

const TABS = [
  ['Overview', 'CCBot'],
  ['Test URLs', '/about'],
  ['Changes', 'CCBot'],
  ['Traffic', 'Bytespider'],
];

export function lookTests(editor) {
  const panel = new PanelDriver(editor);
  const html = panel.frame.locator('html');

  async function resize(width) {
    const { x, width: now } = await editor.page.locator('iframe.webview').first().boundingBox();
    await editor.page.mouse.move(x - 1, 55);
    await editor.page.mouse.down();
    await editor.page.mouse.move(x - 1 + now - width, 55, { steps: 5 });
    await editor.page.mouse.up();
    await until(`${width} px`, async () => Math.abs((await html.evaluate(() => innerWidth)) - width) < 4);
  }

  async function visitTabs(look) {
    for (const [tab, text] of TABS) {
      await panel.select(tab);
      await panel.sees('section:not([hidden]) table', text);
      assert.equal(
        await html.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth),
        0,
        `${tab} overflows`,
      );
      await html.evaluate(axe.source);
      const { violations } = await html.evaluate(() =>
        globalThis.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa'] }),
      );
      assert.deepEqual(
        violations.map(
          ({ id, nodes }) => `${look}, ${tab}: ${id} ${nodes[0].html.slice(0, 99)} ${nodes[0].any[0]?.message}`,
        ),
        [],
      );
      await editor.screenshot(`${tab.toLowerCase().replace(' ', '-')}-${look}`);
    }
  }

  return {
    async 'each tab fits, and passes axe-core'() {
      await panel.start('site', EXAMPLE, 'Test URLs');
      await panel.type('#list', 'https://example.com/cart/a-long-name-that-has-no-end?with=parameters\n/about\nlamp');
      await panel.select('Overview');
      await panel.expand('Datasets');
      await panel.press('Block CCBot');
      await panel.hasFocus('Unblock CCBot');
      await openWeek(editor, panel, 'site');
      await panel.open('site/robots.txt');
      for (const theme of ['Light Modern', 'Dark Modern', 'Dark High Contrast']) {
        await panel.leave();
        await editor.keys('Control+K', 'Control+T');
        await editor.answer('Light Modern', theme);
        await panel.frame.locator(`body[data-vscode-theme-name*="${theme}"]`).waitFor();
        for (const width of [400, 900]) {
          await resize(width);
          await visitTabs(`${theme.toLowerCase().replaceAll(' ', '-')}-${width}`);
        }
      }
    },

    async 'the filter keeps the focus, and finds a company'() {
      await panel.select('Overview');
      await panel.type('#filter', 'anthropic');
      await panel.sees('#crawlers tr', 'ClaudeBot');
      await editor.keys('Tab');
      await panel.hasFocus();
    },
  };
}
