// Logs of real lines, beside GoAccess in the same run.

import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readAccessLog } from '../support/cases';
import { combined, logOf, requestsIn } from '../support/logs';
import { LspClient } from '../support/lspClient';
import { findProgram } from '../support/programs';
import { SHAPES } from '../support/shapes';
import { atLeast, atMost, median, printHead, printRow, time, timeInTurns } from './measure';
import { touch } from './protocol';

const DAY = 86_400_000;
const PANELS_OFF =
  'REQUESTS_STATIC NOT_FOUND HOSTS OS VISIT_TIMES VIRTUAL_HOSTS REFERRERS REFERRING_SITES KEYPHRASES REMOTE_USER CACHE_STATUS GEO_LOCATION MIME_TYPE'.split(
    ' ',
  );
const AS_JSON =
  '{"time_iso8601":"%dT%t.%^","remote_addr":"%h","request":"%r","status":"%s","body_bytes_sent":"%b","http_referer":"%R","http_user_agent":"%u"}';
const GOACCESS_FORMATS = {
  combined: ['--log-format=COMBINED'],
  'nginx-json': [`--log-format=${AS_JSON}`, '--date-format=%Y-%m-%d', '--time-format=%T'],
};

/** The real lines again and again, each time two days later, and with new queries for a quarter of them. */
function writeMillion(path, requests, format) {
  writeFileSync(path, '');
  for (let round = 0; round * requests.length < 1e6; round++) {
    const later = (each, at) => ({
      ...each,
      time: new Date(each.time.getTime() + round * 2 * DAY),
      target: at % 4 === 0 ? `${each.target}${each.target.includes('?') ? '&' : '?'}r=${round}` : each.target,
    });
    appendFileSync(path, logOf(requests.map(later), format));
  }
}

const ours = (path) => () =>
  execFileSync(process.execPath, ['dist/cli.js', 'traffic', path, '--file', 'examples/robots.txt']);

async function besideGoAccess(folder, requests) {
  const goaccess = findProgram('GOACCESS', 'goaccess');
  printHead('A million lines of a log', 'Format', 'traffic', 'GoAccess', 'Times faster');
  for (const [format, target] of [
    ['combined', 5],
    ['nginx-json', 3],
  ]) {
    const path = join(folder, `${format}.log`);
    writeMillion(path, requests, format);
    const flags = [
      ...GOACCESS_FORMATS[format],
      '--crawlers-only',
      '--no-progress',
      ...PANELS_OFF.map((panel) => `--ignore-panel=${panel}`),
    ];
    const theirs = () =>
      execFileSync(goaccess, [path, ...flags, '-o', join(folder, 'report.json')], { stdio: 'ignore' });
    const [own, peer] = await timeInTurns([ours(path), ...(goaccess ? [theirs] : [])], 3);
    printRow(format, atMost(own), peer ? atMost(peer) : 'not installed', peer ? atLeast(peer / own, target, '×') : '');
  }
  spawnSync('gzip', ['-k', '-1', join(folder, 'combined.log')]);
  printRow(
    'combined, gzipped',
    atMost(await time(ours(join(folder, 'combined.log.gz')), { runs: 3, warmUp: 0 })),
    '',
    '',
  );
}

async function tenMillion(requests) {
  const started = performance.now();
  const report = "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))";
  const args = [
    '--import',
    `data:text/javascript,${report}`,
    'dist/cli.js',
    'traffic',
    '-',
    '--file',
    'examples/robots.txt',
  ];
  const child = spawn(process.execPath, args, { stdio: ['pipe', 'ignore', 'pipe'] });
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  for (let round = 0; round * requests.length < 1e7; round++) {
    const distinct = (each, at) => {
      const id = (round * requests.length + at).toString(36);
      const agent = at % 2 === 0 ? each.agent : at % 10 === 1 ? `${id}Bot/1.0` : 'Mozilla/5.0 (compatible; GPTBot/1.4)';
      const time = new Date(each.time.getTime() + round * DAY + at * 60_000);
      return combined({
        ...each,
        time,
        address: `20.${round % 250}.${at % 250}.9`,
        target: `/${id}${each.target}`,
        agent: `${agent} x${id}`,
      });
    };
    if (!child.stdin.write(`${requests.map(distinct).join('\n')}\n`)) await once(child.stdin, 'drain');
  }
  child.stdin.end();
  await once(child, 'close');
  printHead('Ten million lines, each with its own URL and user agent', 'Time, with writing them', 'Peak memory');
  printRow(
    atMost((performance.now() - started) / 1000, undefined, ' s'),
    atMost(/peak (\d+)/.exec(said)[1] / 1024, 300, ' MB'),
  );
}

async function inTheServer(path) {
  const client = await LspClient.start();
  const robots = await client.open(SHAPES.everyday(2500));
  const started = performance.now();
  let isRead = false;
  const reading = client.ask('robotsTxt/openLog', { logs: [pathToFileURL(path).href] }).then(() => (isRead = true));
  const waits = [];
  while (!isRead) {
    waits.push(await time(() => touch(robots), { runs: 1, warmUp: 0 }));
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  await reading;
  printHead('A million lines, over the protocol', 'What', 'Time');
  printRow('Reading, beside ten edits a second', atMost(performance.now() - started));
  printRow(
    'Edit to diagnostics meanwhile: median, worst',
    `${atMost(median(waits), 15)}, ${atMost(Math.max(...waits))}`,
  );
  const report = () => robots.ask('robotsTxt/traffic', { order: 'requests', limit: 30 });
  printRow('The first report', atMost(await time(report, { runs: 1, warmUp: 0 })));
  const rule = () =>
    robots.change(robots.text.split('\n').indexOf('User-agent: *') + 1, `Disallow: /blog/${robots.version}\n`);
  printRow('A report after a new rule for *', atMost(await time(report, { prepare: rule }), 50));
  printRow(
    'Peak memory',
    atMost(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${client.process.pid}/status`, 'utf8'))[1] / 1024, 300, ' MB'),
  );
  client.stop();
}

export async function benchTraffic(cases) {
  if (!cases) return console.log('\nTraffic is measured only with --cases.');
  const requests = requestsIn(readAccessLog(cases));
  const folder = mkdtempSync(join(tmpdir(), 'robots-logs-'));
  try {
    await besideGoAccess(folder, requests);
    await inTheServer(join(folder, 'combined.log'));
    await tenMillion(requests);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
