// A second extension that writes the Problems list to a file, so that tests can read it without moving the focus.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listProblems } from './suites/problems';

const MANIFEST = {
  name: 'observer',
  publisher: 'test',
  version: '1.0.0',
  engines: { vscode: '^1.91.0' },
  main: 'main.js',
  activationEvents: ['*'],
  capabilities: { untrustedWorkspaces: { supported: true } },
};

/** Returns a function that reads the list. */
export function installObserver(extensions) {
  const folder = join(extensions, 'test.observer-1.0.0');
  const list = join(folder, 'problems.json');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify(MANIFEST));
  writeFileSync(
    join(folder, 'main.js'),
    `const vscode = require('vscode');
    const write = () => require('fs').writeFileSync(${JSON.stringify(list)}, JSON.stringify((${listProblems})(vscode)));
    exports.activate = () => { vscode.languages.onDidChangeDiagnostics(write); write(); };`,
  );
  return () => JSON.parse(readFileSync(list, 'utf8'));
}
