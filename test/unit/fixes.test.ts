import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/edits/text/edit';
import { Analysis } from '../../server/src/engine/analysis';
import { fixAlike } from '../../server/src/lint/fixAlike';
import { fixesOf, lint } from '../../server/src/lint/run';
import { crawlerActions } from '../../server/src/lsp/features/crawlerActions';
import {
  allows,
  codesOf,
  edited,
  file,
  findingsOf,
  fixed,
  fixesFor,
  formatted,
  isProblem,
  STRICT,
} from '../support/text';

const NOTE = '# Copied from the * group, which this crawler no longer reads.';
const ADMIN = 'UA: * | Disallow: /admin/ | |';

const titles = (short, code) => fixesFor(file(short), code).map(({ title }) => title);
const texts = (short, code) => fixesFor(file(short), code).map(({ text }) => text);

describe('a title says what the fix does', () => {
  test('a group on one line becomes a group, and splitting it in place names the cost', () => {
    expect(fixesFor(file('UA: * | UA: GPTBot Disallow: /'), 'joined-lines')).toMatchObject([
      {
        title: 'Give GPTBot a group of its own (blocks GPTBot)',
        text: file('UA: * | Disallow: | | UA: GPTBot | Disallow: /'),
      },
      {
        title: expect.stringMatching(/^Blocks the whole site for Googlebot and more: Split into 2 lines/),
        safe: false,
      },
    ]);
  });

  test('the rules below such a line stay with the names above it', () => {
    expect(texts('UA: * | UA: GPTBot Disallow: / # no | Disallow: /a', 'joined-lines')[0]).toBe(
      file('UA: GPTBot | Disallow: / # no | | UA: * | Disallow: /a'),
    );
  });

  test.each([
    ['UA: * | Disallo: /', 'misspelt-directive', 'Blocks the whole site for Googlebot'],
    ['UA: * | Disallow:\u00A0/ | Allow: /ads.txt', 'invisible-character', 'Blocks the whole site for Googlebot'],
    ['Disallow: /', 'rule-outside-group', 'Blocks the whole site for Googlebot'],
    ['UA: Bingbbot | Disallow: /', 'misspelt-token', 'Blocks the whole site for bingbot'],
    ['UA: GPTBot, Googlebot | Disallow: /', 'token-syntax', 'Blocks the whole site for Googlebot and Applebot'],
    ['UA: * | Crawl-delay: 5 | UA: a | Disallow: /', 'merged-groups', 'Unblocks the whole site for Googlebot'],
    [
      'UA: * | {% if live %} | Allow: / | {% else %} | Disallo: / | {% endif %}',
      'misspelt-directive',
      'Blocks the whole site',
    ],
    [`${ADMIN} UA: GPT-Bot | Disallow: /a/`, 'misspelt-token', '(blocks /a/ for GPTBot; allows /admin/ for GPTBot)'],
    ['UA: * | Crawl-delay: 5s', 'crawl-delay-invalid', 'sets a delay of 5 s for *'],
  ])('%s', (short, code, words) => expect(titles(short, code)[0]).toContain(words));

  test('it claims nothing where nothing changes', () =>
    expect(titles('UA: * | Disallow: /a | Disallow: admin', 'path-without-slash')).toEqual(['Change to /admin']));

  test('a site of named crawlers gets no hint to close it to them', () =>
    expect(
      codesOf(file('UA: * | Disallow: / | Allow: /ads.txt | | UA: Googlebot | UA: bingbot | Disallow: /admin/')),
    ).toEqual([]));
});

describe('a mistyped path', () => {
  const rulesAfter = (line, rest = '') => {
    const text = file(`UA: * | ${line}${rest}`);
    const fixes = findingsOf(text).flatMap((finding) =>
      finding.line.index === 1 ? fixesOf(new Analysis(text), finding) : [],
    );
    const tail = file(rest).length;
    return fixes.map((fix) =>
      applyEdits(text, fix.edits).slice('User-agent: *\n'.length, -tail).replaceAll('\n', ' | '),
    );
  };

  test.each([
    ['Disallow: private, secret', 'Disallow: /private | Disallow: /secret'],
    ['Disallow: admin/ drafts/', 'Disallow: /admin/ | Disallow: /drafts/'],
    ['Disallow: "/a/", "/b/"', 'Disallow: /a/ | Disallow: /b/'],
    ['Disallow: shop.co.uk/admin/', 'Disallow: /admin/'],
    ['Disallow: index.php/admin/', 'Disallow: /index.php/admin/'],
    ['Disallow: sessionid=', 'Disallow: /*sessionid='],
    ['Disallow: ;jsessionid', 'Disallow: /*;jsessionid'],
    ['Disallow: .git', 'Disallow: /.git'],
    ['Disallow: /old/ // retired', 'Disallow: /old/ # retired'],
    ['Disallow: /old/ <!-- retired -->', 'Disallow: /old/ # retired'],
    ['Disallow: /old/ no longer used', 'Disallow: /old/ # no longer used'],
    ['Disallow: /price list.pdf', 'Disallow: /price%20list.pdf'],
    ['Disallow: / admin/', 'Disallow: /admin/'],
    ['Disallow: https://example.com/a https://example.com/b', 'Disallow: /a | Disallow: /b'],
    ['/private/', 'Disallow: /private/', '# /private/'],
    [
      'https://example.com/sitemap.xml',
      'Sitemap: https://example.com/sitemap.xml',
      '# https://example.com/sitemap.xml',
    ],
    ['Disallow: /* */', 'Disallow: /*%20*/'],
    ['Disallow: /staff/Doe, Jane.pdf', 'Disallow: /staff/Doe,%20Jane.pdf'],
    ['Disallow: old.example.com*', 'Disallow:'],
    ['/', '# /'],
    ['Disallow: https://staging.example.com/*$', 'Disallow:'],
    ['Disallow: everything in here', 'Disallow:'],
  ])('%s', (line, ...expected) => expect(rulesAfter(line)).toEqual(expected));

  test('on another host than the Sitemap is no rule for this one', () => {
    const sitemap = ' | Sitemap: https://www.example.com/s.xml';
    expect(rulesAfter('Disallow: https://example.net/blog/', sitemap)).toEqual(['Disallow:']);
    expect(rulesAfter('Disallow: https://example.com/blog/', sitemap)).toEqual(['Disallow: /blog/']);
  });

  test('an allowed home page does not silently open the site', () => {
    expect(
      titles('UA: * | Disallow: / | Allow: https://example.com/ | Sitemap: https://example.com/s', 'url-as-path'),
    ).toEqual([
      'Change to /$ (allows it for *)',
      expect.stringMatching(/^Unblocks the whole site for Googlebot.*: Change to \/$/),
    ]);
  });
});

describe('a group without a rule gets those of *', () => {
  test('by Slow, which says so', () => {
    const text = file(`${ADMIN} UA: dotbot`);
    const slow = crawlerActions(new Analysis(text), 'dotbot').fixes[1];
    expect(slow.title).toBe('Slow dotbot (Crawl-delay: 10; blocks /admin/ for dotbot)');
    expect(applyEdits(text, slow.edits)).toBe(
      file(`${ADMIN} UA: dotbot | Crawl-delay: 10 | ${NOTE} | Disallow: /admin/`),
    );
  });

  test('when it is ended', () =>
    expect(texts(`${ADMIN} UA: dotbot | Crawl-delay: 5 | | UA: GPTBot | Disallow: /`, 'merged-groups')).toEqual([
      file(`${ADMIN} UA: dotbot | Crawl-delay: 5 | ${NOTE} | Disallow: /admin/ | | UA: GPTBot | Disallow: /`),
    ]));

  test('in place of its only line', () =>
    expect(
      texts(`${ADMIN} UA: Googlebot | Crawl-delay: 5 | | Sitemap: https://example.com/s`, 'crawl-delay-ignored'),
    ).toEqual([file(`${ADMIN} UA: Googlebot | ${NOTE} | Disallow: /admin/ | | Sitemap: https://example.com/s`)]));

  test('but not where they would shut it out', () =>
    expect(edited(file('UA: * | Disallow: / | UA: bingbot'), 'slow', ['bingbot'])).toBe(
      file('UA: * | Disallow: / | UA: bingbot | Crawl-delay: 10 | Disallow:'),
    ));

  test('and an edit of another crawler does not hide that it lacks them', () => {
    const text = edited(file(`${ADMIN} # Moz | UA: dotbot | Crawl-delay: 5`), 'block', ['GPTBot']);
    expect(text).toBe(file(`${ADMIN} UA: GPTBot | Disallow: / | | # Moz | UA: dotbot | Crawl-delay: 5`));
    expect(findingsOf(text).filter(isProblem)).toMatchObject([{ code: 'wildcard-rules-dropped' }]);
  });

  test('slowing Diffbot-User does not hide that it is not blocked', () => {
    const text = edited(file(`${ADMIN} UA: Diffbot | Disallow: /`), 'slow', ['Diffbot-User']);
    expect(allows(fixesFor(text, 'missing-companion-group')[0].text, 'Diffbot-User', '/')).toBe(false);
  });
});

describe('working down the Problems list in any order ends in the file that was meant', () => {
  /** Every text that is left once the first fix of each warning has been taken, in any order. */
  function endings(text, seen = new Set()) {
    if (seen.has(text)) return [];
    seen.add(text);
    const fixes = findingsOf(text)
      .filter(isProblem)
      .flatMap((finding) => fixesOf(new Analysis(text), finding).slice(0, 1));
    return fixes.length === 0 ? [text] : fixes.flatMap((fix) => endings(applyEdits(text, fix.edits), seen));
  }
  const accessIn = (text, agent) =>
    !allows(text, agent, '/') ? 'blocked' : allows(text, agent, '/admin/') ? 'free' : 'limited';

  test.each([
    `${ADMIN} UA: dotbot | Crawl-delay: 5 | | UA: Googlebot | Crawl-delay: 5 | | UA: GPTBot | Disallow: /`,
    `UA: GPTBot | Disallow: / | | ${ADMIN} UA: dotbot | Crawl-delay: 5s | | UA: Googlebot | Crawl-delay: 5`,
    'UA: * | Disallow: admin/ | | UA: dotbot | Crawl-delay: 5 | | UA: GPT-Bot | Disallow /',
    'UA: * | Disallow: /a/ | Disallo: /admin/ | | UA: GPTBot | Disallow: / | | UA: dotbot | Crawl-delay: 5',
    'UA: dotbot | Crawl-delay: 5 | | UA: * | Crawl-delay: 1 | | UA: GPTBot | Disallow: / | | UA: * | Disallow: /admin/',
    'UA: * | UA: GPTBot Disallow: / | UA: CCBot Disallow: / | | Sitemap: https://example.com/s | | Disallow: /admin/',
  ])('%s', (short) => {
    for (const text of endings(file(short))) {
      const access = Object.fromEntries(
        ['Googlebot', 'dotbot', 'GPTBot'].map((agent) => [agent, accessIn(text, agent)]),
      );
      expect(access, text).toEqual({ Googlebot: 'limited', dotbot: 'limited', GPTBot: 'blocked' });
      expect(findingsOf(text).filter(isProblem), text).toEqual([]);
    }
  });
});

describe('nothing that a person would miss is lost', () => {
  const YOAST = 'UA: * | Disallow: /a | | # START YOAST BLOCK | # ------ | UA: * | Disallow: /b | # END YOAST BLOCK';

  test.each([
    'UA: * | Disallow: / | Disallow: /admin/ | Disallow: /cart/',
    YOAST,
    'UA: * | Disallow: /a | # BEGIN Plugin | Disallow: /b | Disallow: /a | # END Plugin',
    'UA: * | Disallow: /a | | UA: b | Disallow: / | | UA: * | Disallow: /c | # Disallow: /d',
    'UA: * | Disallow: /a | Disallow: /a # legal asked | # for the shop | Disallow: /a',
    'UA: Diffbot | UA: Diffbot-User | Disallow: /',
  ])('fix-all leaves %s alone', (short) => expect(fixed(file(short))).toBe(file(short)));

  test('no merge crosses a marker', () => expect(texts(YOAST, 'repeated-group')).toEqual([]));

  test('a merge takes along a rule that is commented out', () =>
    expect(
      texts(
        'UA: * | Disallow: /a | # Disallow: /b | | UA: b | Disallow: / | UA: * | Disallow: /c | # Disallow: /d',
        'repeated-group',
      ),
    ).toEqual([file('UA: * | Disallow: /a | # Disallow: /b | Disallow: /c | # Disallow: /d | | UA: b | Disallow: /')]));

  test('formatting keeps such a rule, and a marker, with their groups', () =>
    expect(
      formatted(
        file('UA: a | Disallow: /a | # Disallow: /b | # START X BLOCK | UA: b | Disallow: / | # END X BLOCK | UA: c'),
      ),
    ).toBe(
      file('UA: a | Disallow: /a | # Disallow: /b | | # START X BLOCK | UA: b | Disallow: / | # END X BLOCK | | UA: c'),
    ));
});

describe('"Fix all N like this"', () => {
  function all(short, code) {
    const [text, analysis] = [file(short), new Analysis(file(short))];
    const findings = lint(analysis, STRICT);
    return fixAlike(
      analysis,
      findings.find((each) => each.code === code),
      findings,
    ).map(({ title, edits }) => [title, applyEdits(text, edits)]);
  }

  test('repairs every path, and leaves the rule that has no repair', () =>
    expect(all('UA: * | Disallow: a/ | Disallow: what is this | Disallow: b/', 'path-without-slash')).toEqual([
      [
        'Fix all 2 like this (blocks /a/ and 1 more for *)',
        file('UA: * | Disallow: /a/ | Disallow: what is this | Disallow: /b/'),
      ],
    ]));

  test('removes every such line', () =>
    expect(
      all('UA: * | Noindex: /a | Noindex: /b | Disallow: /c | UA: a | Disallow: / | Noindex: /d', 'noindex'),
    ).toEqual([['Fix all 3 like this', file('UA: * | Disallow: /c | UA: a | Disallow: /')]]));

  test('ends a group that the removals would empty', () =>
    expect(all('UA: * | Noindex: /a | Noindex: /b', 'noindex')[0][1]).toBe(file('UA: * | Disallow:')));

  test('is not offered for one', () => expect(all('UA: * | Disallow: a/', 'path-without-slash')).toEqual([]));
});

test.each([
  ['UA: * | Disallow: /page-[0-9]+/ | Disallow: /a', 'regex-in-path', 'UA: * | Disallow: /a'],
  ['UA: * | Disallow: /a | Allow: /a', 'overridden-rule', 'UA: * | Allow: /a'],
  ['UA: a | Disallow: ^/b | UA: c | Disallow: /', 'regex-in-path', 'UA: a | Disallow: | UA: c | Disallow: /'],
])('%s can be removed', (short, code, after) =>
  expect(fixesFor(file(short), code)).toMatchObject([
    { title: expect.stringMatching(/^Remove this rule/), text: file(after) },
  ]),
);
