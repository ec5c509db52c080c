import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import { project } from '../support/cli';
import { file } from '../support/text';

const SHOP = file('UA: * | Disallow: /cart/');
const WARNED = file('UA: * | Disallow /a | Disallow: b | Allow: /c | Allow: /c');
const shop = (files = {}) => project({ 'robots.txt': SHOP, ...files });

describe('check', () => {
  test('shows the code and the line, and ends with a summary', () => {
    const { stdout, status } = shop().run('check -', file('UA: * | Disallow: b'));
    expect(stdout).toMatch(
      /^-:2:11: warning path-without-slash: .*\n {2}2 \| Disallow: b\n {4}\| {11}\^\n\nChecked 1 file: 0 errors, 1 warning, 0 notes, 0 hints.\n$/,
    );
    expect(status).toBe(0);
  });

  test.each([
    ['--fail-on warning', 1],
    ['--severity missing-colon=error', 1],
    ['--fail-on warning --severity missing-colon=off --severity path-without-slash=hint', 0],
  ])('%s exits with %i', (flags, status) => expect(shop().run(`check - ${flags}`, WARNED).status).toBe(status));

  test('takes known tokens', () =>
    expect(shop().run('check - --known-token Mine', file('UA: mine')).stdout).toContain('0 notes'));

  test('walks folders, but not node_modules or .git', () => {
    const { run } = shop({
      'a/robots.dev.txt': WARNED,
      'a/robots.txt.liquid': '',
      'a/robots.txt.ts': '',
      'node_modules/robots.txt': '',
      '.git/robots.txt': '',
    });
    const { files } = JSON.parse(run('check . --format json').stdout);
    expect(files.map(({ path }) => path.replace('\\', '/'))).toEqual([
      'a/robots.dev.txt',
      'a/robots.txt.liquid',
      'robots.txt',
    ]);
    expect(files[0].diagnostics[0]).toMatchObject({
      code: 'missing-colon',
      severity: 'warning',
      line: 2,
      column: 1,
      endColumn: 9,
    });
  });

  test("GitHub annotations and the terminal get a file's text as text", () => {
    const { run } = project({ 'a,b/robots.txt': file('UA: * | Crawl-delay: %0A\u001B[2J') });
    expect(run('check . --format github').stdout).toMatch(
      /^::warning file=a%2Cb.robots.txt,line=2,col=14,.*title=crawl-delay-invalid::.*%250A/,
    );
    expect(run('check .').stdout).not.toContain('\u001B');
  });

  test('--fix applies safe fixes, and keeps the BOM, line endings, mode and link', () => {
    const { run, read, folder } = project({ 'real.txt': `\uFEFF${WARNED.replaceAll('\n', '\r\n')}` });
    chmodSync(join(folder, 'real.txt'), 0o640);
    symlinkSync('real.txt', join(folder, 'robots.txt'));
    expect(run('check robots.txt --fix').stdout).toContain('fixed 1: 0 errors, 2 warnings');
    expect(read('real.txt')).toBe('\uFEFFUser-agent: *\r\nDisallow /a\r\nDisallow: b\r\nAllow: /c\r\n');
    expect(lstatSync(join(folder, 'robots.txt')).isSymbolicLink(), 'it is still a link').toBe(true);
    expect(statSync(join(folder, 'real.txt')).mode & 0o777).toBe(0o640);
  });
});

test.each([
  'check robots.txt --fix',
  'block robots.txt GPTBot --write',
  'format robots.txt --write',
  'slow robots.txt dotbot',
])('%s never damages bytes that it could not decode', (command) => {
  const latin1 = `# Café\n${WARNED}`;
  const { run, read } = project({ 'robots.txt': Buffer.from(latin1, 'latin1') });
  expect(run(command)).toMatchObject({ status: 2, stderr: expect.stringMatching(/robots.txt:1: .*not UTF-8/) });
  expect(read('robots.txt', 'latin1')).toBe(latin1);
});

describe('test', () => {
  test('gives verdicts in order, with the deciding line', () => {
    expect(shop().run('test robots.txt --agent googlebot /a /cart/1').stdout).toBe(
      'Googlebot follows the * rules (line 1).\nallowed  /a  no rule matches\nblocked  /cart/1  line 2: Disallow: /cart/\n1 blocked, 1 allowed.\n',
    );
  });

  test('--expect is a gate, over a list or a gzipped sitemap', () => {
    const { run } = shop({
      list: '/a\r\n/b\r\n',
      's.xml.gz': gzipSync('<urlset><url><loc>https://example.com/cart/</loc></url></urlset>'),
    });
    expect(run('test robots.txt --agent a --urls list --expect allowed').status).toBe(0);
    const { status, stdout } = run('test robots.txt --agent a --urls s.xml.gz --expect allowed --format json');
    expect(status).toBe(1);
    expect(JSON.parse(stdout).results).toEqual([{ url: 'https://example.com/cart/', allowed: false, line: 2 }]);
  });
});

describe('block, slow and unblock', () => {
  test('print, and write only with --write', () => {
    const { run, read } = shop();
    const blocked = `${SHOP}\n${file('UA: Diffbot | Disallow: / | | UA: Diffbot-User | Disallow: /')}`;
    expect(run('block robots.txt --operator diffbot').stdout).toBe(blocked);
    expect(read('robots.txt')).toBe(SHOP);
    run('block robots.txt --operator Diffbot --write');
    expect(read('robots.txt')).toBe(blocked);
    expect(run('unblock robots.txt Diffbot Diffbot-User').stdout).toBe(SHOP);
    expect(run('slow - dotbot --delay 7').stdout).toBe(file('UA: dotbot | Crawl-delay: 7 | Disallow:'));
    expect(run('block - a --path /x/ --path /y/').stdout).toBe(file('UA: a | Disallow: /x/ | Disallow: /y/'));
  });

  test('a purpose says what it costs and leaves out', () => {
    const { stdout, stderr } = shop().run('block robots.txt --purpose ai-training');
    expect(stdout).toContain('GPTBot');
    expect(stdout).not.toMatch(/Cotoyogi|Diffbot/);
    expect(stderr).toMatch(/^This also ends Gemini.*\nLeft out, unless you name them: .*\n/);
  });

  test('a set with a main search engine is written only with --yes', () => {
    const { run, read } = shop();
    expect(run('block robots.txt --operator Google --write').status).toBe(2);
    expect(read('robots.txt')).toBe(SHOP);
    run('block robots.txt --operator Google --write --yes');
    expect(read('robots.txt')).toContain('User-agent: Googlebot\n');
  });
});

test.each(['msnbot', 'Googlebot', 'Yandex', 'msnbot --path /a', 'bingbot --path /'])(
  'block %s is written only with --yes',
  (who) => {
    const { run, read } = shop();
    expect(run(`block robots.txt ${who} --write`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/This blocks .* --yes/),
    });
    expect(read('robots.txt')).toBe(SHOP);
    expect(run(`block robots.txt ${who} --write --yes`).status).toBe(0);
  },
);

test('a search engine is kept out of a folder without --yes', () =>
  expect(shop().run('block robots.txt Googlebot --path /a --write').status).toBe(0));

test('a server block for a search engine has the same warning', () =>
  expect(shop().run('server-block nginx googlebot').stderr).toContain('This blocks the whole site for Googlebot.'));

describe('files that are not ours to write', () => {
  const SOURCE = "export const GET = () =>\n  respond({\n    userAgent: '*',\n    disallow: '/a',\n  });\n";
  test.each(['block FILE GPTBot --write', 'format FILE --write', 'check FILE --fix'])(
    '%s leaves source code and read-only files',
    (command) => {
      const files = { 'app/robots.ts': SOURCE, 'copy.txt': SOURCE, 'robots.txt': `user-agent:*\n${WARNED}` };
      const { run, read, folder } = project(files);
      chmodSync(join(folder, 'robots.txt'), 0o444);
      for (const [path, text] of Object.entries(files)) {
        const cause = text === SOURCE ? 'source code' : 'read-only';
        expect(run(command.replace('FILE', path))).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
        expect(read(path)).toBe(text);
      }
    },
  );

  test('check skips what git ignores, unless it is named', () => {
    const ignored = ['vendor/robots.txt', 'site/out/robots.txt', 'site/robots.old.txt', 'local/robots.txt'];
    const { run } = shop({
      ...Object.fromEntries([...ignored, 'site/robots.new.txt'].map((path) => [path, WARNED])),
      '.git/info/exclude': 'local\n',
      '.gitignore': '/vendor/\r\nout\r\nrobots.*.txt\r\n',
      'site/.gitignore': '!robots.new.txt\n',
    });
    const checked = (path) =>
      JSON.parse(run(`check ${path} --format json`).stdout).files.map((each) => each.path.replace('\\', '/'));
    expect(checked('.')).toEqual(['robots.txt', 'site/robots.new.txt']);
    expect(checked('site')).toEqual(['site/robots.new.txt']);
    expect(checked('vendor')).toEqual(['vendor/robots.txt']);
  });

  // A limit on file size gives the same short write as a full disk, and needs no root.
  test.skipIf(process.platform === 'win32').each(['--write', '> out'])(
    'a short write with %s fails, and the file stays whole',
    (ending) => {
      const text = `${SHOP}${'# A comment\n'.repeat(600)}`;
      const { folder, read } = project({ 'robots.txt': text });
      const script = `trap '' XFSZ; ulimit -f 4; "$0" "$1" block robots.txt GPTBot ${ending}`;
      expect(spawnSync('sh', ['-c', script, process.execPath, resolve('dist/cli.js')], { cwd: folder }).status).toBe(2);
      expect(read('robots.txt')).toBe(text);
      expect(readdirSync(folder).filter((name) => name.startsWith('.'))).toEqual([]);
    },
  );
});

test('diff is a gate on meaning', () => {
  const { run } = shop();
  expect(run('diff robots.txt -', `# new\n${SHOP}`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('No change'),
  });
  expect(run('diff robots.txt -', file('UA: * | Disallow: /'))).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^The whole site is now blocked for Googlebot/),
  });
});

test('diff fails where it is not certain', () => {
  const template = (test) => file(`{% ${test} prod %} | UA: * | Disallow: / | {% end${test} %}`);
  expect(project({ old: template('if') }).run('diff old -', template('unless')).status).toBe(1);
});

test('format prints, checks and writes', () => {
  const { run, read } = project({ 'robots.txt': 'user-agent:*' });
  expect(run('format robots.txt').stdout).toBe(file('UA: *'));
  expect(run('format robots.txt --check').status).toBe(1);
  run('format robots.txt --write');
  expect(read('robots.txt')).toBe(file('UA: *'));
  expect(run('format robots.txt --check').status).toBe(0);
});

test.each([
  ['access robots.txt', /^Google and Bing +Can crawl everything except/],
  ['access robots.txt --all', /AI training\n {2}partly blocked GPTBot/],
  ['explain dotbot', /Moz Link Index/],
  ['explain crawl-delay', /not in RFC 9309/],
  ['explain 18.97.9.170 CCBot/2.0 --file robots.txt', /In this file: partly blocked[^]*is in 18.97.9.168/],
  ['server-block apache GPTBot', /Require all denied/],
  ['--help', /server-block[^]*Exit status/],
  ['block --help', /--path <PATH>[^]*ai-training[^]*Examples:/],
  ['help check', /--fail-on/],
  ['--version', version],
])('%s', (command, output) => {
  const { status, stdout } = shop().run(command);
  expect(status).toBe(0);
  expect(stdout).toMatch(output);
});

test.each([
  ['check missing.txt', 'no such file'],
  ['check robots.txt --fxi', '--fxi'],
  ['check robots.txt --format xml', 'one of text, json, github'],
  ['check robots.txt --severity nothing=off', 'must be a diagnostic code, not "nothing"'],
  ['check empty', 'No robots.txt in'],
  ['test robots.txt /a', '--agent'],
  ['test empty --agent a /a', 'is a folder'],
  ['test wide.txt --agent a /a', 'UTF-16'],
  ['slow robots.txt dotbot --delay soon', 'number of seconds'],
  ['block robots.txt --operator Nobody', 'No active crawler'],
  ['block - a --write', 'Standard input'],
  ['frobnicate', 'unknown command'],
  ['chekc', 'Did you mean check?'],
  ['format robots.txt other.txt', 'too many arguments'],
  ['diff robots.txt', "missing required argument 'new'"],
  ['slow robots.txt dotbot --delay 1 --delay 2', '--delay is given twice'],
  ['check robots.txt --severity noindex', 'CODE=LEVEL'],
])('%s gives one clear line and status 2', (command, cause) => {
  const { status, stdout, stderr } = shop({ 'empty/a': '', 'wide.txt': Buffer.from(SHOP, 'utf16le') }).run(command);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^.*\n$/);
  expect(stderr).toContain(cause);
});

test('a mistake that repeats is one entry with a count', () => {
  const { stdout } = project({
    'robots.txt': `User-agent: *\n${Array.from({ length: 52 }, (_, at) => `Disallow: a${at}\n`).join('')}`,
  }).run('check .');
  expect(stdout.match(/path-without-slash/g)).toHaveLength(1);
  expect(stdout).toContain('51 more like this, on lines 3, 4');
});
