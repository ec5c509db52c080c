// code-server is VS Code with a real extension host, shown in a browser. It stands in where the desktop app cannot run.

import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { findProgram, requireProgram } from '../support/programs';
import { installObserver } from './observer';

export const codeServerPath = findProgram('CODE_SERVER', 'code-server');

const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'security.workspace.trust.startupPrompt': 'never',
  'git.openRepositoryInParentFolders': 'never',
};

export async function startCodeServer({ vsix = undefined, trusted = true, settings = {} } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'robots-editor-'));
  mkdirSync(join(home, 'data/User'), { recursive: true });
  writeFileSync(join(home, 'data/User/settings.json'), JSON.stringify({ ...QUIET, ...settings }));
  const problems = installObserver(join(home, 'extensions'));
  // openvscode-server has older versions of VS Code, and other flags.
  const isOpenVscode = codeServerPath.includes('openvscode');
  const folders = [
    ...(isOpenVscode ? ['--server-data-dir', join(home, 'data')] : ['--config', join(home, 'config.yaml')]),
    '--user-data-dir',
    join(home, 'data'),
    '--extensions-dir',
    join(home, 'extensions'),
  ];
  // code-server needs the Node that it came with.
  const env = {
    ...process.env,
    EXTENSIONS_GALLERY: '{}',
    PATH: dirname(codeServerPath) + delimiter + process.env.PATH,
  };
  if (vsix) execFileSync(codeServerPath, [...folders, '--install-extension', vsix], { env });

  const flags = [
    ...(isOpenVscode
      ? ['--without-connection-token', '--host', '127.0.0.1', '--port', '0']
      : ['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check']),
    ...(trusted ? ['--disable-workspace-trust'] : []),
  ];
  const server = spawn(codeServerPath, [...folders, ...flags], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.once('exit', () => {
    process.kill(-server.pid, 'SIGKILL');
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  const host = await new Promise((resolve, reject) => {
    server.once('exit', () => reject(new Error('code-server stopped.')));
    server.stdout.on('data', (chunk) => {
      const address = /(?:HTTP server listening on http:\/\/|Server bound to )([\d.:]+)/.exec(chunk);
      if (address) resolve(address[1]);
    });
  });

  const browser = await chromium.launch({
    executablePath: requireProgram('CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome'),
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const page = await (await browser.newContext({ viewport: { width: 1280, height: 720 } })).newPage();
  const open = (folder, payload = []) =>
    page.goto(
      `http://${host}/?folder=${encodeURIComponent(folder)}&payload=${encodeURIComponent(JSON.stringify(payload))}`,
    );
  return { page, open, host, problems, close: () => browser.close() };
}
