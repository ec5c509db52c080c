import { runTests } from '@vscode/test-electron';
import { buildSync } from 'esbuild';
import { chmodSync } from 'node:fs';
import { resolve } from 'node:path';
import { codeServerPath } from './codeServer';
import { makeWorkspace } from './workspace';

function bundle(entry, name, options) {
  const outfile = resolve('.cache/editor', `${name}.js`);
  buildSync({
    entryPoints: [entry],
    outfile,
    bundle: true,
    format: 'cjs',
    external: ['vscode', 'playwright-core'],
    ...options,
  });
  return outfile;
}

function launcher() {
  const path = bundle('test/editor/launcher.ts', 'launcher', {
    platform: 'node',
    banner: { js: '#!/usr/bin/env node' },
  });
  chmodSync(path, 0o755);
  return path;
}

/** Runs a suite inside VS Code: in code-server where that is installed, else in the desktop app, which is downloaded. */
export async function runInEditor(entry, { web = false, prepare = () => {} } = {}) {
  const workspace = makeWorkspace();
  prepare(workspace);
  await runTests({
    vscodeExecutablePath: codeServerPath && launcher(),
    extensionDevelopmentPath: resolve('.'),
    extensionTestsPath: bundle(entry, 'suite', { platform: web ? 'browser' : 'node' }),
    launchArgs: [workspace, ...(web ? ['--extensionDevelopmentKind=web'] : [])],
  });
}
