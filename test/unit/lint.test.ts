import { beforeAll, describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/edits/text/edit';
import { Analysis } from '../../server/src/engine/analysis';
import { CHECKS, CODES } from '../../server/src/lint/checks';
import { lint } from '../../server/src/lint/run';
import { silenceFixes } from '../../server/src/lint/silence';
import { surroundingsOf } from '../support/memoryHost';
import { codesOf, file, findingsOf, fixed, fixesFor, isProblem } from '../support/text';

describe.each(CODES.map((code) => [code.code, code]))(
  '%s',
  (code, { severity, bad, good, fixed: mended, badFileName, hasSafeFix, expectations, site = {}, folder }) => {
    let surroundings;
    beforeAll(
      async () =>
        (surroundings = await surroundingsOf({ ...site, ...(folder && { [`${folder}/robots.txt`]: bad }) }, folder)),
    );

    test('is reported on its bad example, with no other warning', () => {
      const findings = findingsOf(bad, { fileName: badFileName, expectations, surroundings });
      expect(findings.find((finding) => finding.code === code)?.severity).toBe(severity);
      expect(findings.filter((finding) => isProblem(finding) && finding.code !== code)).toEqual([]);
    });

    test('is quiet on its good example', () => {
      expect(
        findingsOf(good, { fileName: 'robots.txt', expectations, surroundings }).filter(
          (finding) => isProblem(finding) || finding.code === code,
        ),
      ).toEqual([]);
    });

    if (!mended) return;
    test('is fixed as shown, by fix-all only if that is safe', () => {
      expect(fixesFor(bad, code, { expectations, surroundings })[0].text).toBe(mended);
      expect(fixed(bad)).toBe(hasSafeFix ? mended : bad);
    });
  },
);

const summary = (short) =>
  findingsOf(file(short))
    .filter(
      ({ code, details }) =>
        code !== 'crawl-delay-nonstandard' && !details.message.startsWith('example.com is reserved'),
    )
    .map(({ code, severity }) => `${severity} ${code}`);

test.each([
  ['UA: * | Crawl-delay: 5 | | UA: GPTBot | Disallow: /', 'error merged-groups'],
  [
    'UA: msnbot | Sitemap: https://example.com/s | UA: GPTBot | Disallow: /',
    'hint retired-token',
    'warning merged-groups',
  ],
  ['UA: dotbot | | UA: GPTBot | Disallow: /', 'information merged-groups'],
  ['UA: * | | UA: GPTBot | Disallow: /', 'error merged-groups'],
  ['UA: CCBot | Disalow: /a | UA: GPTBot | Disallow: /', 'warning misspelt-directive'],
  ['UA: dotbot | Disallo: /a | UA: GPTBot | Disallow: /', 'warning misspelt-directive'],
  ['UA: * | Disallow: /a | | UA: dotbot | Crawl-delay: 5', 'warning wildcard-rules-dropped'],
  ['UA: * | Disallow: /#faq | Disallow: /admin', 'error comment-cuts-path'],
  ['UA: GPTBot, CCBot | Disallow: /', 'warning token-syntax'],
  ['UA: Mozilla/5.0 (KHTML, like Gecko; compatible; GPTBot/1.1) | Disallow: /', 'information token-syntax'],
  ['UA: Sample Reader | Disallow: /', 'information token-syntax'],
  ['User-agnet: GPTBot | Disallow: /', 'warning misspelt-directive'],
  ['UA: * | Disallow /', 'warning blocks-search', 'warning missing-colon'],
  ['UA: * | Disallow: /wp-admin/ | UA: bingbot | Allow: /', 'warning wildcard-rules-dropped'],
  ['UA: * | Disallow: /admin/ | UA: dotbot | Allow: /', 'hint wildcard-rules-dropped'],
  ['UA: * | Disallow: /_next/', 'information blocks-assets'],
  ['UA: * | Disallow: /js/ | Disallow: /css', 'information blocks-assets', 'information blocks-assets'],
  ['Sitemap: http://192.168.1.4/s.xml', 'warning sitemap-unreachable'],
  ['Sitemap: http://web:8080/s.xml', 'warning sitemap-unreachable'],
  ['Sitemap: https://www.YourDomain.com/s.xml', 'warning sitemap-unreachable'],
  ['Sitemap: https://example.com//s.xml', 'warning sitemap-unreachable'],
  ['# robotstxt-disable unknown-token | UA: *', 'warning invalid-silence'],
  ['# robotstxt-disable-file | UA: *', 'warning invalid-silence'],
  ['UA: * | Disallowed: /a', 'warning misspelt-directive'],
  ['UA: * | Disallow; /a', 'warning missing-colon'],
  ['Sitemap https://example.com/s.xml', 'warning missing-colon'],
  ['UA: * | /admin/', 'warning unparsable-line'],
  ['https://example.com/s.xml', 'warning unparsable-line'],
  ['UA: * | Disallow:\u00A0/a', 'warning invisible-character'],
  ['UA: * | Disallow: “/a”', 'warning invisible-character'],
  ['UA: * | \uFEFFDisallow: /a', 'warning invisible-character'],
  ['UA: * | Disallow: /aUser-agent: b', 'warning joined-lines'],
  ['UA: * | Disallow: ^/a', 'warning regex-in-path'],
  ['UA: * | Disallow: /*\\.pdf', 'warning regex-in-path'],
  ['UA: * | Disallow: /*.pdf$/', 'warning regex-in-path'],
  ['UA: * | Content-Signal: train-ai=no', 'information invalid-value'],
  ['UA: * | Content-Usage: train-ai=no', 'warning invalid-value'],
  ['License: /l.xml', 'warning invalid-value'],
  ['Clean-param: a=b', 'warning invalid-value'],
  ['UA: * | Request-rate: 10', 'warning invalid-value'],
  ['UA: * | Disallow: /a | UA: * | Allow: /a', 'warning overridden-rule', 'hint repeated-group'],
  ['UA: Diffbot-User | Disallow: /a', 'warning missing-companion-group'],
  ['UA: Diffbot | Crawl-delay: 5 | Disallow:', 'warning missing-companion-group'],
  ['{"error": "not found"}', 'error not-robots-txt'],
  ['<html> | <body> | <p>a: b</p> | </body>', 'error not-robots-txt'],
  ['{% if a %} | UA: * | Disallow: admin | {% endif %}', 'warning path-without-slash'],
])('%s', (short, ...expected) => expect(summary(short)).toEqual(expected));

test.each([
  'UA: * | Disallow: *.gif$ | Disallow: /b* | Disallow: /café | Disallow:',
  'user-AGENT : * | | Sitemap: https://example.com/s | DISALLOW:/a',
  'UA: * | Sitemap: https://example.com/s | UA: * | Disallow: /a',
  'UA: * | Disallow: /_next/ | Allow: /_next/static/ | Disallow: /static/ | Disallow: /assets/',
  'UA: * | Disallow: /js/ | Allow: /js/*.js | Disallow: /_next/data/ | Disallow: /json/',
  '# ROBOTSTXT-Disable-File Unknown-Token | UA: Mine | Disallow: /',
  'UA: GPTBot | # and | UA: dotbot | Disallow: /',
  'UA: * | Crawl-delay: .5 | Content-Usage: /docs/ train-ai=n, search=y | Request-rate: 1/10s 0600-1800 | Disallow: /a# why',
  'UA: * | Disallow: /deal-$30 | Disallow: /men’s | Disallow: /می\u200Cشود | Disallow: /*f[]=',
  'UA: MJ12bot | UA: archive.org_bot | UA: Screaming Frog SEO Spider | UA: WebZIP | Disallow: /',
  'UA: * | Disallow: /a | UA: Diffbot | Disallow: /a',
  'UA: * | Disallow: /a | UA: AdsBot-Google | Disallow: /b',
  'UA: * | Disallow: /a | Allow: /*.css | Disallow: /a/b/c/d',
  'UA: GPTBot | UA: CCBot | Disallow: /a | UA: AhrefsBot | Disallow: /a/b',
  '--- | layout: null | sitemap: false | --- | UA: * | Disallow: /a',
  "UA: * | Disallow: {{ path }} | Sitemap: {{ '/s.xml' }} | Crawl-delay: <%= delay %>",
  '{% if live %} | UA: * | Allow: / | {% else %} | UA: * | Disallow: / | {% endif %}',
  'UA: * | {{ if .IsProduction }} | Allow: / | {{ else }} | Disallow: / | {{ end }}',
  '<%# note %> | {# note #} | {% comment %} | free text here | {% endcomment %} | <% if a | and b %>',
])('is quiet on %s', (short) => expect(summary(short)).toEqual([]));

describe('messages name the consequence', () => {
  const message = (short, code) => findingsOf(file(short)).find((finding) => finding.code === code).details.message;
  test.each([
    [
      'UA: * | Crawl-delay: 5 | | UA: a | Disallow: /',
      'merged-groups',
      'Crawl-delay does not end a group, so * also gets the Disallow: / on line 5. Googlebot is blocked from the whole site',
    ],
    [
      'UA: dotbot | UA: Googlebot | UA: GPTBot | Crawl-delay: 5',
      'crawl-delay-nonstandard',
      'dotbot follows this delay. Googlebot ignores it. GPTBot has no documented support',
    ],
    ['UA: bingbot | Crawl-delay: 60', 'crawl-delay-too-long', '1,440 pages a day'],
    ['UA: * | Disallow /a', 'missing-colon', 'Google accepts it, but Yandex skips the line'],
    [
      'UA: bingbot | Crawl-delay: 2 | | UA: X | Disallow: /',
      'merged-groups',
      'Bing ends the group here, so bingbot gets no rule',
    ],
    ['User agent *', 'missing-colon', 'Google skips the line'],
    ['UA: * | Disallow /a:b', 'missing-colon', 'Google misreads the line'],
    ['UA: DemoBot/3.1', 'token-syntax', 'reads this as DemoBot'],
  ])('%s', (short, code, words) => expect(message(short, code)).toContain(words));
});

describe('suggestions', () => {
  const texts = (short, code) => fixesFor(file(short), code).map((fix) => fix.text);

  test('never close the whole site for a slip', () => {
    expect(texts('UA: * | Disallow: https://old.example.com/', 'url-as-path')).toEqual([file('UA: * | Disallow:')]);
    expect(texts('UA: * | Disallow: old.example.com/', 'path-without-slash')).toEqual([file('UA: * | Disallow:')]);
    expect(texts('UA: * | Disallow: / /a', 'space-in-path')).not.toContain(file('UA: * | Disallow: / | Disallow: /a'));
  });

  test('never take a name out of a wildcard', () => {
    expect(['UA: * foo', 'UA: *bot'].flatMap((short) => texts(short, 'token-syntax'))).toEqual([]);
  });

  test.each([
    ['UA: * | Disallow: /*.pdf$/', 'regex-in-path', 'UA: * | Disallow: /*.pdf$'],
    ['UA: * | Disallow: socket.io/', 'path-without-slash', 'UA: * | Disallow: /socket.io/'],
    ['Video Sitemap: https://example.com/v.xml', 'unparsable-line', 'Sitemap: https://example.com/v.xml'],
  ])('mend %s', (short, code, mended) => expect(texts(short, code)[0]).toBe(file(mended)));

  test('never invent a host', () => expect(texts('Sitemap: /s.xml', 'sitemap-not-absolute')).toEqual([]));

  test('remove an ignored delay without merging groups', () => {
    expect(texts('UA: Googlebot | Crawl-delay: 5 # why | UA: Yandex | Disallow: /a', 'crawl-delay-ignored')).toEqual([
      file('UA: Googlebot | Disallow: # why | UA: Yandex | Disallow: /a'),
    ]);
  });

  test('give a companion the same limits, and keep those of *', () => {
    const [text] = texts('UA: * | Disallow: /a | UA: Diffbot | Allow: /a/b | Disallow: /c', 'missing-companion-group');
    expect(text).toMatch(/Diffbot-User\n#.*\nDisallow: \/a\nDisallow: \/c\n$/);
  });

  test('say what a successor loses, and spare search engines', () => {
    expect(fixesFor(file('UA: Claude-Web | Disallow: /a'), 'retired-token')[0].title).toContain(
      'blocks /a for ClaudeBot',
    );
    expect(texts('UA: msnbot | Disallow: /', 'retired-token')).toEqual([]);
    expect(texts('UA: Google Favicon | Disallow: /', 'retired-token')).toEqual([]);
  });

  test('msnbot is struck through only once bingbot has a group', () => {
    const tags = ['UA: msnbot', 'UA: msnbot | UA: bingbot'].map((short) => findingsOf(file(short))[0].details.tag);
    expect(tags).toEqual([undefined, 'struck']);
  });
});

describe('fix-all', () => {
  test('settles in one call, and keeps comments', () => {
    const before =
      'UA: * | Disallow: /a | | UA: b | Disallow: / | | # More | UA: * # again | Disallow: /a # twice | Disallow: /a/b | Disallow: /c | Disallow: /c';
    expect(fixed(file(before))).toBe(
      file(
        'UA: * | Disallow: /a | | UA: b | Disallow: / | | # More | UA: * # again | Disallow: /a # twice | Disallow: /a/b | Disallow: /c',
      ),
    );
  });

  test('settles where groups repeat each other', () => {
    const once = fixed(
      file(
        'UA: * | Disallow: / | Disallow: /a | UA: * | Disallow: /a | Disallow: / | UA: * foo | Disallow: /a | Disallow: / | UA: * | Allow: /aa | Allow: /b',
      ),
    );
    expect(fixed(once)).toBe(once);
  });

  test.each([
    'UA: * | Disallow: /#faq | Disallow: /admin',
    'UA: * | Crawl-delay: 9 | Disallow: /a | UA: * | Crawl-delay: 1 | Disallow: /b',
    'UA: a | UA: b | Disallow: /a | Disallow: /a/b/c | UA: b | Allow: /a/b',
    'UA: * | Disallow: /~a | Disallow: /%7Ea/b',
    'useragent: * | Disallow /a',
    'UA: * | Disallow: /a | {% if x %} | Disallow: /a | {% endif %} | Disallow: /a/b',
    'UA: * | Disallow: / | User-agents: a | UA: b | Disallow: | UA: b | Disallow: /b',
  ])('leaves %s alone', (short) => expect(fixed(file(short))).toBe(file(short)));
});

describe('files as people save them', () => {
  const clean = file(
    '# Shop | UA: * | Crawl-delay: 5 | | UA: Difbot | Disallow: admin | Disallow: /a | Disallow: /a | Host: example.com',
  );
  const found = (text) => findingsOf(text).map(({ code, severity, line }) => [code, severity, line.index]);
  test.each([
    ['a BOM', `\uFEFF${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['CR', clean.replaceAll('\n', '\r')],
    ['upper case', clean.toUpperCase()],
    ['lower case', clean.toLowerCase()],
    ['stray spaces', clean.replace(/^|$/gm, ' \t').replaceAll(': ', ' :  ')],
    ['a Latin-1 comment', Buffer.from(clean.replace('Shop', 'Café'), 'latin1').toString()],
  ])('with %s', (_name, text) => expect(found(text)).toEqual(found(clean)));

  test.each([
    ['little-endian', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['big-endian', Buffer.from(`\uFEFF${clean}`, 'utf16le').swap16()],
    ['without a BOM', Buffer.from(clean, 'utf16le')],
  ])('UTF-16, %s, is one error that names it', (_name, bytes) => {
    expect(findingsOf(bytes.toString()).map(({ code, details }) => [code, details.message.includes('UTF-16')])).toEqual(
      [['encoding', true]],
    );
  });

  test("the editor's encoding matters for paths only", () => {
    const options = { encoding: 'windows1252' };
    expect(codesOf(file('# é | UA: *'), options)).toEqual([]);
    expect(codesOf(file('UA: * | Disallow: /é'), options)).toEqual(['encoding']);
  });
});

describe('control', () => {
  const text = file('UA: Mine | UA: Yours | Disallow: /');

  test('a severity replaces the default, or turns the code off', () => {
    const at = (level) => findingsOf(text, { severities: { 'unknown-token': level } }).map(({ severity }) => severity);
    expect(at('error')).toEqual(['error', 'error']);
    expect(at('off')).toEqual([]);
  });

  test.each([
    'UA: * | Disallow /',
    'UA: * | Dissallow: /',
    'UA: * | Disallow: /#faq',
    'UA: * | Crawl-delay: 5 | UA: GPTBot | Disallow: /',
  ])('no other finding hides a code whose severity is set: %s', (short) =>
    expect(codesOf(file(short), { severities: { 'blocks-search': 'error' } })).toContain('blocks-search'),
  );

  test('a finding that is turned off hides nothing', () => {
    const merged = file('UA: * | Crawl-delay: 5 | UA: GPTBot | Disallow: /');
    expect(codesOf(merged)).not.toContain('blocks-search');
    expect(codesOf(merged, { severities: { 'merged-groups': 'off' } })).toContain('blocks-search');
  });

  test.each(['robots.staging.txt', 'robots-dev.txt', 'Robots.Test.txt'])('%s may close the site', (fileName) =>
    expect(codesOf(file('UA: * | Disallow: /'), { fileName })).toEqual([]),
  );

  test('known tokens are not reported', () => expect(codesOf(text, { knownTokens: ['mine', 'YOURS'] })).toEqual([]));

  test('the comments that the quick fixes write silence one line, or the file', () => {
    const analysis = new Analysis(text);
    const results = silenceFixes(analysis.file, findingsOf(text)[1]).map((fix) => applyEdits(text, fix.edits));
    expect(results.map((each) => findingsOf(each).map(({ line }) => line.value))).toEqual([['Mine'], []]);
  });

  test('a silenced code is not fixed', () => {
    const silenced = file(
      '# robotstxt-disable-file noindex, duplicate-rule -- on purpose | UA: * | Disallow: /a | Disallow: /a',
    );
    expect(fixed(silenced)).toBe(silenced);
  });

  test('a check that throws is logged, and the others run', () => {
    const errors = [];
    const broken = { codes: [], run: () => JSON.parse('{') };
    expect(lint(new Analysis(text), { onError: (error) => errors.push(error.name) }, [broken, ...CHECKS])).toHaveLength(
      2,
    );
    expect(errors).toEqual(['SyntaxError']);
  });
});

test.each([
  ['UA: * | Disallow: /wp-admin/ | Allow: /wp-admin/admin-ajax.php | Disallow: /', 'warning'],
  ['UA: * | Disallow: /$', 'warning'],
  ['UA: bingbot | Disallow: / | Allow: /ads.txt', 'warning'],
  ['UA: * | Disallow: / | Sitemap: https://www.w3.org/sitemap.xml', 'error'],
  ['UA: * | Disallow: / | Allow: /$', undefined],
])('blocks-search on %s: %s', (short, severity) =>
  expect(findingsOf(file(short)).find(({ code }) => code === 'blocks-search')?.severity).toBe(severity),
);

test('a redundant rule is not said to be blocked already where a longer Allow opens its URLs', () => {
  const messageFor = (rules) =>
    findingsOf(file(`UA: a | Disallow: / | ${rules}`)).find(({ code }) => code === 'redundant-rule').details.message;
  expect(messageFor('Allow: /lampshop-makers | Disallow: /*/blame')).toMatch(
    /^This rule has no effect on URLs that match the longer Allow: \/lampshop-makers on line 3/,
  );
  expect(messageFor('Allow: /lampshop-makers | Disallow: /blame')).toContain('already blocks these URLs');
});
