// A Next.js source, beside VS Code's own TypeScript support.

import { PanelDriver } from './panelDriver';

const START = `export default function robots() {
  return {
    rules: [
      { userAgent: '*', disallow: ['/private/', '/_next/'] },
      { userAgent: 'dotbot', disallow: '/' },
      { userAgent: 'Diffbot', disallow: '/' },
    ],
  };
}
`;
const MENDED = START.replace(", '/_next/'", '');
const BLOCKED = MENDED.replace('    ],', "      { userAgent: 'Diffbot-User', disallow: '/' },\n    ],");

export function nextTests(editor) {
  const panel = new PanelDriver(editor);

  return {
    async 'a token has its hover, and fixes edit the source'() {
      panel.write('app/page.tsx', '');
      editor.path = panel.write('app/robots.ts', START);
      await panel.open('app/robots.ts');
      await editor.sees('.view-lines', /crawlers\swithout/);
      await editor.goTo(5, 23);
      await editor.keys('Control+K', 'Control+I');
      await editor.sees('.monaco-hover', 'Moz Link Index');
      await editor.keys('Escape');
      await editor.goTo(4, 52);
      await editor.applyQuickFix('Remove this rule');
      await editor.saves(MENDED);
      await editor.goTo(6, 23);
      await editor.applyQuickFix('Block all Diffbot agents');
      await editor.saves(BLOCKED);
      await editor.hasWarnings(0);
    },

    async 'the generated view follows typing, and tokens are completed'() {
      await editor.command('robots.txt: Show Generated');
      await editor.sees('.view-lines', /User-Agent:\sDiffbot-User/);
      await editor.goTo(7, 1);
      await editor.keys('End', 'Enter');
      await editor.type("{ userAgent: 'ccb", 120);
      await editor.sees('.suggest-widget .focused', 'CCBot');
      await editor.keys('Tab');
      await editor.sees('.view-lines', /User-Agent:\sCCBot/);
      await editor.screenshot('next-generated');
    },

    async 'the panel answers about the source, and both views outlast a reload'() {
      await editor.command('robots.txt: Show Crawler Access');
      await panel.hasFocus();
      await panel.sees('#overview-summary', 'The main search engines');
      await panel.reload();
      await editor.sees('.view-lines', /User-Agent:\sCCBot/);
    },
  };
}
