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
      await editor.sees('.view-lines', /Moz/);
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
      await panel.sees('#overview-summary', 'Google and Bing');
      await panel.reload();
      await editor.sees('.view-lines', /User-Agent:\sCCBot/);
    },

    async 'a new Astro endpoint has its hover, and all Diffbot agents are blocked in it'() {
      const body = 'User-agent: dotbot\nDisallow: /\n\nUser-agent: Diffbot\nDisallow: /\n';
      const source = (text) => `export const GET = () =>\n  new Response(\`\n${text}\`);\n`;
      await editor.command('File: Save All Files');
      editor.path = panel.write('astro/src/pages/robots.txt.ts', source(body));
      await panel.open('astro/src/pages/robots.txt.ts');
      await editor.hasWarnings(1);
      await editor.goTo(3, 15);
      await editor.keys('Control+K', 'Control+I');
      await editor.sees('.monaco-hover', 'Moz Link Index');
      await editor.screenshot('astro');
      await editor.keys('Escape');
      await editor.goTo(6, 15);
      await editor.applyQuickFix('Block all Diffbot agents');
      await editor.saves(source(`${body}\nUser-agent: Diffbot-User\nDisallow: /\n`));
      await editor.command('robots.txt: Show Generated');
      await editor.sees('.tab', 'robots.generated.txt');
    },

    async 'the panel switches between branches, and a fix records which one is live'() {
      await editor.command('File: Save All Files');
      panel.write('launch/robotstxt.config.json', '{ "expect": [{ "crawlers": ["Googlebot"], "allowed": ["/"] }] }\n');
      editor.path = panel.write(
        'launch/layouts/robots.txt',
        'User-agent: *\n{{ if site.Params.launched }}\nDisallow: /cart/\n{{ else }}\nDisallow: /\n{{ end }}\n',
      );
      await panel.open('launch/layouts/robots.txt');
      await editor.command('robots.txt: Show Crawler Access');
      await panel.frame.locator('#branch').selectOption('when site.Params.launched is false');
      await panel.sees('#overview-summary', "can't crawl anything");
      await editor.screenshot('branches');
      await editor.goTo(5, 3);
      await editor.applyQuickFix('Record that site.Params.launched is true in production');
      await panel.frame.locator('#branch option', { hasText: 'in staging' }).waitFor({ state: 'attached' });
      await editor.sees('.statusbar-item[id="status.problems"]', /^\s*0\s/);
    },
  };
}
