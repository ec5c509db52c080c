// The pictures of the docs: npm run pictures

import { WEEK_ROBOTS } from '../support/week';
import { PanelDriver } from './panelDriver';
import { openWeek } from './traffic';

const page = (title) => `<title>${title}</title><link rel="stylesheet" href="/assets/site.css">`;

const SOURCE = `export default function robots() {
  return {
    rules: [
      { userAgent: '*', disallow: ['/cart/', '/account/'] },
      { userAgent: 'Diffbot', disallow: '/' },
    ],
    sitemap: 'https://example.com/sitemap.xml',
  };
}
`;

export function pictureTests(editor) {
  const panel = new PanelDriver(editor);
  const closeOthers = () => editor.command('View: Close Other Editors in Group');

  return {
    async 'the pictures are taken'() {
      await editor.page.setViewportSize({ width: 1100, height: 500 });
      await editor.goTo(12, 15);
      await editor.keys('Control+K', 'Control+I');
      await editor.sees('.monaco-hover', 'Diffbot-User');
      await editor.screenshot('editor');
      await editor.keys('Escape');

      for (const path of ['', 'about/', 'blog/', 'blog/lamps/', 'blog/bulbs/'])
        panel.write(`store/dist/${path}index.html`, page(path));
      panel.write('store/dist/assets/site.css', '');
      editor.path = panel.write('store/dist/robots.txt', 'User-agent: *\nDisallow: /blog/\nDisallow: /assets/\n');
      await panel.open('store/dist/robots.txt');
      await closeOthers();
      await editor.page.setViewportSize({ width: 1100, height: 380 });
      await editor.sees('.view-lines', 'breaks');
      await editor.goTo(3, 3);
      await editor.keys('Control+K', 'Control+I');
      await editor.screenshot('site');
      await editor.keys('Escape');

      panel.write('web/app/robots.ts', SOURCE);
      await panel.open('web/app/robots.ts');
      await closeOthers();
      await editor.command('robots.txt: Show Generated robots.txt');
      await editor.sees('.view-lines', 'User-Agent');
      await editor.screenshot('nextjs');
      await editor.command('View: Close All Editors');

      await editor.page.setViewportSize({ width: 1280, height: 720 });
      await editor.quickOpen(panel.write('lamps/robots.txt', WEEK_ROBOTS));
      await editor.command('robots.txt: Show Crawler Access');
      await panel.sees('table', 'Google and Bing');
      await editor.screenshot('panel');
      await openWeek(editor, panel, 'lamps');
      await panel.open('lamps/robots.txt');
      await editor.screenshot('traffic');
    },
  };
}
