// Debian's nginx and Apache, on loopback, with the generated blocks and their own logs.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { project } from '../support/cli';
import { requireProgram, until } from '../support/programs';

const MODULES = process.env.APACHE_MODULES ?? '/usr/lib/apache2/modules';

const NGINX_JSON = JSON.stringify(
  Object.fromEntries(
    ['time_local', 'remote_addr', 'request_uri', 'status', 'body_bytes_sent', 'http_user_agent'].map((name) => [
      name,
      `$${name}`,
    ]),
  ),
);

const SERVERS = {
  nginx: {
    command: (config) => [requireProgram('NGINX', 'nginx'), '-e', 'stderr', '-c', config],
    config: (folder, port, block) => `
      daemon off; pid ${folder}/pid; events {}
      http { log_format json escape=json '${NGINX_JSON}';
        access_log ${folder}/access.log; access_log ${folder}/json.log json; server { listen 127.0.0.1:${port}; root ${folder}/site;
        location / { try_files $uri /index.php; }\n${block} } }`,
  },
  apache: {
    command: (config) => [requireProgram('APACHE', 'apache2', 'httpd'), '-X', '-f', config],
    config: (folder, port, block) => `
      LoadModule mpm_event_module ${MODULES}/mod_mpm_event.so
      LoadModule authz_core_module ${MODULES}/mod_authz_core.so
      LoadModule rewrite_module ${MODULES}/mod_rewrite.so
      ServerName localhost
      Listen 127.0.0.1:${port}
      PidFile ${folder}/pid
      ErrorLog ${folder}/log
      CustomLog ${folder}/access.log "%v:%p %h %l %u %t \\"%r\\" %>s %b \\"%{Referer}i\\" \\"%{User-Agent}i\\""
      <VirtualHost *>
        DocumentRoot ${folder}/site
        <Directory ${folder}/site>
          Require all granted
          RewriteEngine On
          RewriteCond %{REQUEST_FILENAME} !-f
          RewriteRule . /index.php [L]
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

async function serve(name, folder, block) {
  chmodSync(folder, 0o755);
  const port = await freePort();
  writeFileSync(join(folder, 'config'), SERVERS[name].config(folder, port, block));
  const [program, ...args] = SERVERS[name].command(join(folder, 'config'));
  const server = spawn(program, args, { stdio: 'inherit' });
  onTestFinished(async () => {
    server.kill();
    await once(server, 'exit');
  });

  await until(name, () =>
    fetch(`http://127.0.0.1:${port}/page`, { headers: { 'user-agent': 'probe' } }).catch(() => undefined),
  );
  return port;
}

// WordPress has no robots.txt on disk: it answers from index.php, after an internal redirect.
const SITES = Object.keys(SERVERS).flatMap((name) => [
  [name, 'robots.txt'],
  [name, 'index.php'],
]);

test.each(SITES)('%s refuses the named agents, and serves others and /robots.txt from %s', async (name, source) => {
  const { folder, run } = project({ [`site/${source}`]: '', 'site/page': '' });
  const block = run([
    'server-block',
    name,
    'Perplexity-User',
    'archive.org_bot',
    'Sogou web spider',
    'bingbot',
    'coccocbot',
    'Bytespider',
    'Google-Extended',
  ]).stdout;
  const port = await serve(name, folder, block);
  const status = async (agent, path = '/page') =>
    (await fetch(`http://127.0.0.1:${port}${path}`, { headers: { 'user-agent': agent } })).status;
  const refused = [
    'Mozilla/5.0 (compatible; Perplexity-User/1.0)',
    'ARCHIVE.ORG_BOT',
    'Mozilla/5.0 (compatible; Bytespider/1.0)',
    'Sogou web spider/4.0',
    'Mozilla/5.0 (compatible; coccocbot-web/1.0)',
  ];
  const served = [
    'Mozilla/5.0 (compatible; PerplexityBot/1.0)',
    'archive-org_bot',
    'adidxbot/2.0; +http://www.bing.com/bingbot.htm',
    'Google-Extended',
  ];
  const paths = {
    '/page': 403,
    '/robots.txt': 200,
    '/robots.txt?a': 200,
    '/page?/robots.txt': 403,
    '/robots.txt.bak': 403,
  };
  for (const agent of refused)
    for (const [path, wanted] of Object.entries(paths))
      expect(await status(agent, path), `${agent} ${path}`).toBe(wanted);
  for (const agent of served) expect(await status(agent), agent).toBe(200);
});

test.each([
  ['nginx', 'access.log'],
  ['nginx', 'json.log'],
  ['apache', 'access.log'],
])('the %s log %s is read', async (name, log) => {
  const { folder, run, read } = project({
    ...Object.fromEntries(['index.php', 'page', 'café'].map((page) => [`site/${page}`, 'x'.repeat(1000)])),
    'site/robots.txt': 'User-agent: *\nDisallow: /café\n',
  });
  const port = await serve(name, folder, '');
  const visits = [
    ['/page', 'Mozilla/5.0 "quoted" \\ (compatible; GPTBot/1.4) é'],
    ['/café?a="b"', 'GPTBot/1.4'],
    ['/page', 'Mozilla/5.0'],
    ['/last', 'CCBot/2.0'],
  ];
  for (const [path, agent] of visits)
    await (
      await fetch(`http://127.0.0.1:${port}${path}`, {
        headers: { 'user-agent': agent, referer: 'https://example.com/"Googlebot"' },
      })
    ).text();
  await until('the last line', () => read(log).includes('CCBot'));
  expect(JSON.parse(run(`traffic ${log} --file site/robots.txt --format json`).stdout)).toMatchObject({
    unreadable: 0,
    visitors: { requests: 2 },
    crawlers: [
      { token: 'GPTBot', requests: 2, bytes: 2000, disallowed: 1 },
      { token: 'CCBot', requests: 1, bytes: 1000, disallowed: 0 },
    ],
  });
});
