// Debian's nginx and Apache, on loopback, with the generated blocks.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { project } from '../support/cli';
import { requireProgram, until } from '../support/programs';

const MODULES = process.env.APACHE_MODULES ?? '/usr/lib/apache2/modules';

const SERVERS = {
  nginx: {
    command: (config) => [requireProgram('NGINX', 'nginx'), '-e', 'stderr', '-c', config],
    config: (folder, port, block) => `
      daemon off; pid ${folder}/pid; events {}
      http { access_log off; server { listen 127.0.0.1:${port}; root ${folder}/site;\n${block} } }`,
  },
  apache: {
    command: (config) => [requireProgram('APACHE', 'apache2', 'httpd'), '-X', '-f', config],
    config: (folder, port, block) => `
      LoadModule mpm_event_module ${MODULES}/mod_mpm_event.so
      LoadModule authz_core_module ${MODULES}/mod_authz_core.so
      ServerName localhost
      Listen 127.0.0.1:${port}
      PidFile ${folder}/pid
      ErrorLog ${folder}/log
      <VirtualHost *>
        DocumentRoot ${folder}/site
        <Directory ${folder}/site>
          Require all granted
        </Directory>
        ${block}
      </VirtualHost>\n`,
  },
};

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

test.each(Object.keys(SERVERS))('%s refuses the named agents, and serves others and /robots.txt', async (name) => {
  const { folder, run } = project({ 'site/robots.txt': '', 'site/page': '' });
  chmodSync(folder, 0o755);
  const block = run([
    'server-block',
    name,
    'Perplexity-User',
    'archive.org_bot',
    'Sogou web spider',
    'bingbot',
    'Google-Extended',
  ]).stdout;
  const port = await freePort();
  writeFileSync(join(folder, 'config'), SERVERS[name].config(folder, port, block));
  const [program, ...args] = SERVERS[name].command(join(folder, 'config'));
  const server = spawn(program, args, { stdio: 'inherit' });
  onTestFinished(async () => {
    server.kill();
    await once(server, 'exit');
  });

  const status = async (agent, path = '/page') =>
    (await fetch(`http://127.0.0.1:${port}${path}`, { headers: { 'user-agent': agent } })).status;
  await until(name, () => status('probe').catch(() => undefined));
  const refused = ['Mozilla/5.0 (compatible; Perplexity-User/1.0)', 'ARCHIVE.ORG_BOT', 'Sogou web spider/4.0'];
  const served = [
    'Mozilla/5.0 (compatible; PerplexityBot/1.0)',
    'archive-org_bot',
    'adidxbot/2.0; +http://www.bing.com/bingbot.htm',
    'Google-Extended',
  ];
  for (const agent of refused)
    expect([agent, await status(agent), await status(agent, '/robots.txt')]).toEqual([agent, 403, 200]);
  for (const agent of served) expect([agent, await status(agent)]).toEqual([agent, 200]);
});
