// A source robots.txt, checked against the build beside it.

import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PanelDriver } from './panelDriver';

const START = 'User-agent: *\nDisallow: /drafts/\n';
const PAGES = ['', 'about/', 'blog/one/', 'blog/two/', 'drafts/next/'];

export function siteTests(editor) {
  const panel = new PanelDriver(editor);
  const build = (stylesheet) => {
    rmSync(join(panel.root, 'dist'), { recursive: true, force: true });
    mkdirSync(join(panel.root, 'dist'), { recursive: true });
    for (const path of PAGES)
      panel.write(`dist/${path}index.html`, `<!doctype html><link rel="stylesheet" href="${stylesheet}"><p>Hello`);
    panel.write(`dist${stylesheet}`, 'p { color: teal }');
    panel.write('dist/robots.txt', START);
  };

  return {
    async 'a rule that blocks the stylesheet is a warning, which follows a rebuild and has a fix'() {
      build('/assets/site.css');
      editor.path = panel.write('public/robots.txt', START);
      await panel.open('public/robots.txt');
      await editor.sees('.view-lines', /1\spage/);
      await editor.keys('Control+End');
      await editor.paste('Disallow: /assets/\n');
      await editor.hasWarnings(1);
      build('/styles/site.css');
      await editor.hasWarnings(0);
      build('/assets/site-2.css');
      await editor.hasWarnings(1);
      await editor.keys('ArrowUp');
      await editor.applyQuickFix('/assets/*.css');
      await editor.saves((text) => text.includes('Allow: /assets/*.css'));
      await editor.hasWarnings(0);
    },

    async 'Changes names the pages that an edit loses, and Test URLs takes the site'() {
      await editor.keys('Control+End');
      await editor.paste('Disallow: /blog/\n');
      await editor.command('robots.txt: Show Crawler Access');
      await panel.hasFocus();
      await panel.select('Changes');
      await panel.expand('2 pages blocked');
      await panel.sees('pre', '/blog/one/');
      await editor.screenshot('site-changes');
      await panel.select('Test URLs');
      await panel.press('Test a sitemap or list…');
      await editor.answer('This site', 'This site');
      await panel.sees('tr', '/drafts/next/');
      panel.write('dist/drafts/later/index.html', '<!doctype html><p>Later');
      await panel.sees('tr', '/drafts/later/');
      await editor.screenshot('site-urls');
    },

    async 'the site can be turned off for a file, and on again'() {
      await panel.leave();
      await editor.command('robots.txt: Choose the Site');
      await editor.answer('Check the file alone', 'None');
      await panel.sees('body', 'This file is checked without a site.');
      await editor.command('robots.txt: Choose the Site');
      await editor.answer('Check the file alone', 'Find');
      await panel.sees('tr', '/drafts/later/');
      await editor.sees('.view-lines', /2\spages/);
    },
  };
}
