import { describe, expect, test } from 'vitest';
import { serverBlock } from '../../server/src/edits/serverBlock';
import { Analysis } from '../../server/src/engine/analysis';
import { readTypedList } from '../../server/src/inputs/urlList';
import { changes } from '../../server/src/reports/changes';
import { identify } from '../../server/src/reports/identify';
import { overview } from '../../server/src/reports/overview';
import { PLAIN } from '../../server/src/reports/style';
import { urlReport } from '../../server/src/reports/urlReport';
import { file } from '../support/text';

const analysed = (short) => new Analysis(file(short));

describe('compare', () => {
  const compared = (before, after) => changes(analysed(before), analysed(after));
  const whats = ({ rows }) => rows.map(({ what }) => what);

  test('an Allow beside Disallow: / leaves the site blocked', () =>
    expect(whats(compared('UA: a | Disallow: /', 'UA: a | Disallow: / | Allow: /blog/'))).toEqual([
      '/blog/ is now allowed',
    ]));

  test('against a failing server, no line of the old file is cited', () =>
    expect(whats(changes(analysed('UA: * | Disallow: /'), analysed('UA: * | Disallow: /a'), 503))).toEqual([
      'The site is no longer blocked by status 503',
    ]));

  test.each(['', ' |'])('two groups that swap their License have changed%s', (gap) => {
    const licensed = (a, b) =>
      `UA: a | Disallow:${gap} | License: https://example.com/${a} | | UA: b | Disallow:${gap} | License: https://example.com/${b}`;
    expect(compared(licensed(1, 2), licensed(2, 1)).rows.map(({ who }) => who)).toEqual(['a', 'b']);
  });

  test('a License for the file may move', () =>
    expect(
      compared(
        'License: https://example.com/l | | UA: a | Disallow:',
        'UA: a | Disallow: | | License: https://example.com/l',
      ).rows,
    ).toEqual([]));

  test.each([
    [
      'UA: * | Disallow: /a | Allow: /a/b | UA: x | Disallow: /',
      '# new | user-agent: X | Disallow: /* | | UA: * | Allow: /a/b | Disallow: /a',
    ],
    ['UA: * | Disallow: /a', 'UA: * | Disallow: /a | Disallow: /a/*.pdf$ | Allow: /b'],
    ['UA: * | Disallow: /a', 'UA: * | UA: dotbot | Disallow: /a'],
  ])('%s means the same as %s', (before, after) => {
    expect(compared(before, after)).toMatchObject({
      changes: [],
      delays: [],
      exact: true,
      summary: expect.stringContaining('No change'),
    });
  });

  test('a rule that is written twice gives one example', () =>
    expect(compared('UA: * | Disallow: /a | Disallow: /a', '').changes).toEqual([
      { agent: '*', url: '/a', before: false, after: true },
    ]));

  test('finds a change that only an overlap shows', () => {
    expect(compared('UA: * | Disallow: /a/ | Allow: /*.css', 'UA: * | Disallow: /a/').changes).toEqual([
      { agent: '*', url: '/a/page.css', before: true, after: false },
    ]);
  });

  test('crawlers with the same change share a row, fallbacks included', () => {
    const { rows } = compared('', 'UA: msnbot | UA: GPTBot | Disallow: /');
    expect(rows).toEqual([
      {
        kind: 'loses',
        who: 'msnbot, bingbot and GPTBot',
        agents: ['msnbot', 'bingbot', 'GPTBot'],
        what: 'The whole site is now blocked',
        url: '/',
        line: 2,
      },
    ]);
  });

  test("Google's crawlers are listed apart where only their reading changes", () => {
    const agents = compared('UA: *', 'UA: * | DisallowAITraining: /').changes.map(({ agent }) => agent);
    expect(agents).toContain('Googlebot');
    expect(agents).not.toContain('*');
  });

  test('lists each rule that changes something, with its line', () => {
    const { rows } = compared(
      'UA: * | Disallow: /a/ | Allow: /a/b | Disallow: /c/',
      'UA: * | Disallow: /a/ | Disallow: /a/x | Disallow: /old/ | Disallow: /*.html',
    );
    expect(rows.map(({ kind, what, line }) => `${kind} ${line} ${what}`)).toEqual([
      'loses 3 /old/ is now blocked',
      'loses 4 /*.html is now blocked',
      'loses undefined /a/b is now blocked',
      'gains undefined /c/ is now allowed',
    ]);
  });

  test('tells a closed site from a closed folder', () =>
    expect(compared('UA: *', 'UA: * | Disallow: / | Allow: /ads.txt').rows[0].what).toContain('Most of the site'));

  test.each([
    [
      'UA: * | Content-Signal: ai-train=no',
      'UA: * | Content-Signal: ai-train=yes',
      'goes from "ai-train=no" to "ai-train=yes"',
    ],
    ['UA: * | Content-Usage: train-ai=n', 'UA: *', 'Content-Usage "train-ai=n" (old line 2) no longer applies'],
    [
      'UA: * | Content-Usage: train-ai=n | Allow: /',
      'UA: * | Content-Usage: train-ai=n | Allow: / | UA: GPTBot',
      'no longer applies',
    ],
    ['Sitemap: https://example.com/s', '', 'Sitemap "https://example.com/s" (old line 1) no longer applies'],
  ])('%s differs from %s', (before, after, words) =>
    expect(compared(before, after).rows).toMatchObject([{ kind: 'record', what: expect.stringContaining(words) }]),
  );

  test('preferences in another order are the same', () =>
    expect(
      compared('UA: * | Content-Signal: search=yes,ai-train=no', 'UA: * | content-signal: AI-train=no, search=yes')
        .rows,
    ).toEqual([]));

  test('lists delays', () =>
    expect(compared('UA: * | Crawl-delay: 5', 'UA: *').delays).toEqual([{ agent: '*', before: 5, after: null }]));

  test('is not certain about templates', () => {
    expect(compared('UA: * | {{ a }}', 'UA: * | {{ b }}')).toMatchObject({
      exact: false,
      summary: expect.stringContaining('None found'),
    });
  });
});

describe('the URL report', () => {
  const report = (short, urls, agent) => urlReport(analysed(short), { urls, agents: agent && [agent], limit: 10 });

  test('puts blocked URLs first, and points out other hosts and non-URLs', () => {
    const { rows, summary } = report(
      'UA: * | Disallow: /permit | Sitemap: https://example.com/s',
      ['/', 'https://example.net/', 'hello there', 'https://EXAMPLE.com/permit-fees'],
      'dotbot',
    );
    expect(rows.map(({ verdict, notes }) => [verdict, notes.length])).toEqual([
      ['blocked', 0],
      ['invalid', 0],
      ['allowed', 1],
      ['allowed', 0],
    ]);
    expect(rows[0]).toMatchObject({
      line: 1,
      reason: 'Disallow: /permit (matches as a prefix)',
      group: expect.stringContaining('the * rules'),
    });
    expect(summary).toBe('1 blocked, 2 allowed, 1 on another host, 1 line not valid');
  });

  test('splits the main search engines by the group that they read', () => {
    const { rows } = report('UA: Googlebot | Disallow: /', ['/']);
    expect(rows.map(({ verdict, agents }) => `${verdict} ${agents}`)).toEqual([
      'blocked Googlebot',
      'blocked Applebot',
      'allowed bingbot,DuckDuckBot,Baiduspider,YandexBot',
    ]);
    expect(rows[1].group).toBe('the Googlebot rules (line 1)');
  });

  test('says where engines differ', () => {
    expect(report('UA: * | Disallow /a', ['/a'], 'Googlebot').rows[0].notes).toEqual([
      'Yandex reads this differently: allowed.',
    ]);
    expect(report('UA: * | Disallow: | Disallow: /', ['/a']).rows.at(-1)).toMatchObject({
      verdict: 'allowed',
      agents: ['YandexBot'],
      reason: 'Disallow: (Yandex takes it as Allow: /)',
    });
  });

  test('says where parsers differ', () => {
    expect(report('UA: * | Disallow: /%7Ea', ['/~a'], 'a').rows[0].notes).toEqual([
      "Google's parser reads this differently: allowed.",
    ]);
    expect(report('UA: a | Crawl-delay: 1 | UA: b | Disallow: /', ['/'], 'a').rows[0].notes[0]).toMatch(
      /^Scrapy.*allowed/,
    );
  });
});

describe('a URL list', () => {
  const readUrlList = (text) => readTypedList(text).urls;
  test('is lines, however they end', () => expect(readUrlList('\uFEFF/a\r\n\r\n /b \r/c')).toEqual(['/a', '/b', '/c']));

  test("is a sitemap's pages, without its images", () => {
    const xml =
      '<?xml version="1.0"?><urlset><url><loc> https://example.com/?a&amp;b </loc><image:image><image:loc>x</image:loc></image:image></url><url><loc><![CDATA[https://example.com/c]]></loc></url></urlset>';
    expect(readUrlList(xml)).toEqual(['https://example.com/?a&b', 'https://example.com/c']);
  });

  test.each([
    ['<sitemapindex></sitemapindex>', /sitemap index/],
    ['<urlset><url>', /not valid XML/],
    ['/\0a\0', /UTF-8/],
    ['/\n'.repeat(200_001), /200,000/],
  ])('is refused with the cause (%#)', (text, cause) => expect(() => readUrlList(text)).toThrow(cause));
});

test('the overview gives each status, and the actions that would change something', () => {
  const { sections } = overview(
    analysed(
      'UA: GPTBot | UA: Mine | Disallow: / | UA: dotbot | Crawl-delay: 5 | Disallow: | UA: Googlebot | Disallow: /a',
    ),
  );
  const rows = new Map(
    sections.flatMap(({ crawlers }) =>
      crawlers.map((row) => [
        row.token,
        `${row.status}${row.ignoresRobots ? ', ignores robots.txt' : ''}: ${row.actions}`,
      ]),
    ),
  );
  expect(Object.fromEntries(rows)).toMatchObject({
    GPTBot: 'blocked: unblock,allow',
    Mine: 'blocked: unblock,allow',
    dotbot: 'slowed: block,slow',
    Applebot: 'limited: block,allow',
    'Perplexity-User': 'free, ignores robots.txt: block',
  });
});

test('the overview tells mostly closed from mostly open, and leads with the exceptions', () => {
  expect(overview(analysed('UA: * | Disallow: / | Allow: /ads.txt')).headline).toContain(
    'Google and Bing can crawl only /ads.txt',
  );
  const { exceptions } = overview(
    analysed('UA: * | Disallow: /wp-admin/ | UA: GPTBot | Disallow: / | UA: CCBot | Disallow: /wp-admin/'),
  );
  expect(exceptions).toEqual(['Blocked: GPTBot.']);
});

describe('identify', () => {
  const logged = (address, agent, path = '/') =>
    `${address} - - [01/Jan/2027:10:00:00 +0000] "GET ${path} HTTP/1.1" 200 5 "-" "${agent}"`;
  test.each([
    [logged('18.97.14.91', 'CCBot/2.0'), /CCBot[^]*blocked[^]*is in 18.97.14.88\/30/],
    [logged('2600:1f28:365:80ff::1', 'CCBot/2.0'), /is in 2600:1f28:365:8000::\/56/],
    [logged('::ffff:3.41.188.33', 'CCBot/2.0'), /is in 3.41.188.32\/29/],
    [logged('18.97.14.92', 'CCBot/2.0'), /not in the ranges/],
    [logged('192.0.2.1', 'Mozilla/5.0', '/about?q=Googlebot'), /no crawler that we know/],
    ['{"ip":"192.0.2.1","path":"/ GPTBot","user_agent":"DotBot/1.2"}', /dotbot[^]*Moz publishes no/],
    ['Googlebot-Image/1.0', /be Googlebot-Image[^]*reverse DNS under googlebot.com/],
    ['TelegramBot (like TwitterBot)', /be TelegramBot, a recognised/],
  ])('%s', (line, answer) => {
    const { text } = identify(line, analysed('UA: CCBot | Disallow: /'), PLAIN);
    expect(text).toMatch(answer);
    expect(text).toContain('A name alone proves nothing');
  });
});

describe('a server block', () => {
  test('skips names that no request carries, and states its limits', () => {
    const text = serverBlock('nginx', ['gptbot', 'Google-Extended']);
    expect(text).toMatch(/Limits:[^]*Left out.*Google-Extended[^]*\(GPTBot\)/);
    expect(() => serverBlock('apache', ['Google-Extended'])).toThrow(/No request carries/);
  });

  test.each(['a"; return 200; #', 'a\nb', '.*', '$host', ''])('refuses the token %j', (token) => {
    expect(() => serverBlock('nginx', [token])).toThrow(/no crawler token/);
  });
});

test.each([
  [
    'UA: * | Disallow: /cart/ | Disallow: /account/',
    ['Google and Bing can crawl everything except /cart/ and /account/.', 'AI training: not opted out.'],
  ],
  [
    'UA: bingbot | UA: GPTBot | UA: PerplexityBot | Disallow: /',
    [
      "Bing can't crawl anything.",
      expect.stringMatching(/^AI training: only GPTBot is blocked/),
      expect.stringMatching(/^AI search: blocked for PerplexityBot/),
    ],
  ],
])('the overview of %s answers first', (short, sentences) =>
  expect(overview(analysed(short)).answers.map(({ sentence }) => sentence)).toEqual(expect.arrayContaining(sentences)),
);

test('crawlers that are blocked in groups of their own are one change', () =>
  expect(
    changes(
      analysed('UA: * | Disallow:'),
      analysed('UA: * | Disallow: | UA: GPTBot | Disallow: / | UA: CCBot | Disallow: /'),
    ).rows,
  ).toMatchObject([{ who: 'GPTBot and CCBot' }]));
