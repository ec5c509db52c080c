// Packs the .vsix. Further arguments go to vsce.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import manifest from '../package.json';
import { standAlone } from './readme';

const read = (path: string): string => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

// With a repository URL, vsce points the relative links there.
const hasRepository = 'repository' in manifest;
writeFileSync(
  'dist/README.md',
  hasRepository ? read('README.md') : standAlone(read('README.md'), read('docs/editor.md')),
);

const flags = ['--no-dependencies', '--allow-missing-repository', '--readme-path', 'dist/README.md'];
execFileSync(process.execPath, [require.resolve('@vscode/vsce/vsce'), 'package', ...flags, ...process.argv.slice(2)], {
  stdio: 'inherit',
});
