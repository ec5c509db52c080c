import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder with these files, in which to run the built command. It goes when the test ends. */
export function project(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'robots-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const run = (args, input = '') =>
    spawnSync(
      process.execPath,
      ['--max-old-space-size=512', resolve('dist/cli.js'), ...(Array.isArray(args) ? args : args.split(' '))],
      { cwd: folder, input, encoding: 'utf8', maxBuffer: 2 ** 26 },
    );
  return { folder, run, read: (path, encoding = 'utf8') => readFileSync(join(folder, path), encoding) };
}
