// Writes the page that VS Code and the Marketplace show. Its reader has the extension, and needs no checkout.

import { readFileSync, writeFileSync } from 'node:fs';
import manifest from '../package.json';

const read = (path: string): string => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

/** Without a repository URL no relative link or image can be reached, so the manual takes the place of its links. */
const standAlone = (page: string): string =>
  page
    .replace(/^## Documentation\n\n(\|.*\n)+/m, () => read('docs/editor.md').replace(/^#+ /gm, '#$&'))
    .replace(/^!\[[^\]]*\]\((?!https:)[^)]*\)\n\n?/gm, '')
    .replace(/\[([^\]]*)\]\((?!https:)[^)]*\)/g, '$1');

const page = read('README.md').replace(/^## Install and run\n[^]*?(?=^## )/m, '');
writeFileSync('dist/README.md', 'repository' in manifest ? page : standAlone(page));
