// Takes VS Code's own flags and runs the extension tests in code-server, so that `runTests` works with either.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startCodeServer } from './codeServer';

/** The browser's extension host takes only extensions that are served over HTTP, from the editor's own origin. */
async function serveToBrowser(root, host, page) {
  const server = createServer(({ url }, response) =>
    readFile(join(root, new URL(url, 'http://localhost').pathname)).then(
      (bytes) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(bytes),
      () => response.writeHead(404).end(),
    ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const base = `/proxy/${server.address().port}`;

  // It learns of them from the settings in the page.
  await page.addInitScript(`{
    const read = HTMLMetaElement.prototype.getAttribute;
    HTMLMetaElement.prototype.getAttribute = function (name) {
      if (this.id !== 'vscode-workbench-web-configuration') return read.call(this, name);
      const extensions = [{ scheme: 'http', authority: '${host}', path: '${base}' }];
      return JSON.stringify({ ...JSON.parse(read.call(this, name)), developmentOptions: { extensions } });
    };
  }`);
  return (path) => `http://${host}${base}${path.slice(root.length)}`;
}

const NOISE = /^(Ignoring fetching|Updating additional|Creating a socket|Resolv\w+ connection|\[)/;

async function main() {
  const { values, positionals } = parseArgs({ strict: false, allowPositionals: true });
  const { page, open, host, close } = await startCodeServer();
  const locate =
    values.extensionDevelopmentKind === 'web'
      ? await serveToBrowser(values.extensionDevelopmentPath, host, page)
      : (path) => `vscode-remote://${host}${path}`;
  const status = await new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('The editor tests did not finish.')), 300_000);
    const payload = [
      ['extensionDevelopmentPath', locate(values.extensionDevelopmentPath)],
      ['extensionTestsPath', locate(values.extensionTestsPath)],
      ...(values.extensionDevelopmentKind ? [['extensionDevelopmentKind', values.extensionDevelopmentKind]] : []),
    ];
    Promise.all([
      page.exposeFunction('codeAutomationLog', (_type, args) => NOISE.test(args[0]) || console.log(...args)),
      page.exposeFunction('codeAutomationExit', resolve),
    ])
      .then(() => open(positionals[0], payload))
      .catch(reject);
  });
  await close();
  process.exit(status);
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
