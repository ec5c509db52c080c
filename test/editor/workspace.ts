// A workspace like a user's: a git repository with commits, and more than one site.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { commit, git } from './git';

export const EXAMPLE = readFileSync('examples/robots.txt', 'utf8');
export const CORRECT = 'User-agent: *\nDisallow: /drafts/\n\nUser-agent: dotbot\nDisallow: /\n';

const siteIn = (folder) => ({
  [`${folder}/package.json`]: '{}\n',
  [`${folder}/public/robots.txt`]: CORRECT,
  [`${folder}/dist/robots.txt`]: CORRECT,
  [`${folder}/dist/index.html`]: '<!doctype html><p>Hello',
});

export function makeWorkspace() {
  const folder = join(mkdtempSync(join(tmpdir(), 'robots-user-')), 'shop');
  process.once('exit', () => rmSync(join(folder, '..'), { recursive: true, force: true }));
  mkdirSync(folder);
  git(folder, 'init');
  for (const files of [
    { 'robots.txt': EXAMPLE },
    { '.gitignore': 'apps/*/dist\n', ...siteIn('apps/blog'), ...siteIn('apps/help') },
  ]) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    commit(folder);
  }
  return folder;
}
