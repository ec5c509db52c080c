// The command line and the language server on the Windows build of Node, under Wine.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { project } from '../support/cli';
import { logOf, request } from '../support/logs';
import { requireProgram } from '../support/programs';

// It holds a link to /, so it stays out of the checkout.
const prefix = mkdtempSync(join(tmpdir(), 'robots-wine-'));
afterAll(() => rmSync(prefix, { recursive: true, force: true, maxRetries: 5 }));

const env = { ...process.env, WINEPREFIX: prefix, WINEDEBUG: '-all' };
const wine = (cwd, ...args) => spawnSync(requireProgram('WINE', 'wine64', 'wine'), args, { cwd, env, stdio: 'ignore' });
const onWindows = (path) => `Z:${resolve(path).replaceAll('/', '\\')}`;

// Node refuses to start on Wine's default, Windows 7.
beforeAll(() => void wine('.', 'winecfg', '-v', 'win10'), 120_000);

/** Unix pipes don't reach a Windows program, so `script` runs inside Wine. It gets `run`, and returns JSON. */
function inWine(files, script) {
  const { folder, read } = project({
    ...files,
    'script.cjs': `
      const cli = ${JSON.stringify(onWindows('dist/cli.js'))};
      const run = (...args) => require('child_process').spawnSync(process.execPath, [cli, ...args], { encoding: 'utf8' });
      const finish = (result) => {
        require('fs').writeFileSync('result.json', JSON.stringify(result));
        process.exit();
      };
      (async () => { ${script} })().then(finish, (error) => finish(error.stack));`,
  });
  wine(folder, process.env.WINDOWS_NODE ?? resolve('.cache/windows/node.exe'), 'script.cjs');
  expect(existsSync(join(folder, 'result.json')), 'Node ran under Wine').toBe(true);
  return { result: JSON.parse(read('result.json')), read };
}

const BLOCKED = 'User-agent: *\r\nDisallow: /\r\n';
const CART = 'User-agent: *\r\nDisallow: /cart/\r\n';
const EXPECT = '{ "expect": [{ "crawlers": ["Googlebot"], "allowed": ["/"] }] }';
const SHOP = { 'My Shop/public/robots.txt': BLOCKED, 'My Shop/robotstxt.config.json': EXPECT };

test('check takes backslashes, spaces and drive letters, and .gitignore in any case', () => {
  const { result } = inWine(
    { ...SHOP, 'My Shop/.gitignore': 'old/\r\n', 'My Shop/Old/robots.txt': BLOCKED },
    String.raw`return ['My Shop\\', '.\\My Shop\\public\\robots.txt', process.cwd() + '\\My Shop'].map((path) => run('check', path));`,
  );
  expect(result).toMatchObject(
    [
      /^My Shop\/public\/robots\.txt:2:/,
      /^\.\/My Shop\/public\/robots\.txt:2:/,
      /^Z:\/[^\\]*\/My Shop\/public\/robots\.txt:2:/,
    ].map((start) => ({
      status: 1,
      stdout: expect.stringMatching(new RegExp(`${start.source}[^]*expectation-failed[^]*Checked 1 file`)),
    })),
  );
});

test('an edit keeps CRLF', () => {
  const { result, read } = inWine(
    { 'a b/robots.txt': CART },
    String.raw`return run('block', 'a b\\robots.txt', 'GPTBot', '--write');`,
  );
  expect(result.status).toBe(0);
  expect(read('a b/robots.txt')).toBe(`${CART}\r\nUser-agent: GPTBot\r\nDisallow: /\r\n`);
});

test('a file that another program holds is left whole, with the cause', () => {
  const { result, read } = inWine(
    { 'robots.txt': CART },
    `require('fs').openSync('robots.txt', 'r'); return run('block', 'robots.txt', 'GPTBot', '--write');`,
  );
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('another program has it open') });
  expect(read('robots.txt')).toBe(CART);
});

test('traffic expands wildcards itself', () => {
  const log = (bytes) => logOf([request({ bytes })]).replace('\n', '\r\n');
  const { result } = inWine(
    { 'logs/access.log': log(1), 'logs/Access.log.1.gz': gzipSync(log(2)) },
    String.raw`return JSON.parse(run('traffic', 'logs\\access.log*', '--format', 'json').stdout);`,
  );
  expect(result).toMatchObject({ lines: 2, crawlers: [{ token: 'GPTBot', bytes: 3 }] });
});

test("the language server finds the configuration from VS Code's form of a URI", () => {
  const { result } = inWine(
    SHOP,
    String.raw`
    const server = require('child_process').spawn(process.execPath, [cli, 'lsp']);
    const send = (message) => {
      const body = JSON.stringify({ jsonrpc: '2.0', ...message });
      server.stdin.write('Content-Length: ' + body.length + '\r\n\r\n' + body);
    };
    const uri = require('url').pathToFileURL('My Shop/public/robots.txt').href.replace('Z:', 'z%3A');
    send({ id: 1, method: 'initialize', params: { processId: null, rootUri: null, capabilities: {} } });
    send({ method: 'textDocument/didOpen', params: { textDocument: { uri, languageId: 'robots-txt', version: 1, text: ${JSON.stringify(BLOCKED)} } } });
    let output = '';
    for await (const chunk of server.stdout) if ((output += chunk).includes('publishDiagnostics')) break;
    server.kill();
    return output;`,
  );
  expect(result).toMatch(/"uri":"file:\/\/\/z%3A\/[^]*expectation-failed/);
});
