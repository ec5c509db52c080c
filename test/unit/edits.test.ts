import { describe, expect, test } from 'vitest';
import { allows, codesOf, edited, file } from '../support/text';

const NOTE = (source = '*') => `# Copied from the ${source} group, which this crawler no longer reads.`;

function check(name, before, request, after, more = {}) {
  const [action, ...tokens] = request.split(' ');
  test(name, () => {
    const result = edited(file(before), action, tokens, more);
    if (after instanceof RegExp) expect(result.refused).toMatch(after);
    else expect(result).toBe(file(after));
  });
}

describe('the traps', () => {
  check(
    'a new group repeats the rules of every * group',
    'UA: * | Disallow: /a | UA: * | Allow: /a/b',
    'slow dotbot',
    `UA: * | Disallow: /a | UA: * | Allow: /a/b | | UA: dotbot | Crawl-delay: 10 | ${NOTE()} | Disallow: /a | Allow: /a/b`,
  );
  check(
    'a group with only a delay is closed',
    '# none',
    'slow CCBot dotbot',
    '# none | | UA: CCBot | Crawl-delay: 2 | Disallow: | | UA: dotbot | Crawl-delay: 10 | Disallow:',
  );
  check(
    'an open run at the end is closed first',
    'UA: * | Crawl-delay: 5',
    'block Diffbot',
    'UA: * | Crawl-delay: 5 | Disallow: | | UA: Diffbot | Disallow: /',
  );
  check(
    'an Allow that would win is replaced',
    'UA: CCBot | Allow: / # welcome | Allow: /docs/',
    'block ccbot',
    'UA: CCBot | # welcome | Disallow: /',
  );
  check(
    'several groups become one',
    'UA: CCBot | Allow: /a | | UA: b | Disallow: /b | | UA: CCBot | Allow: /c',
    'block CCBot',
    'UA: CCBot | Disallow: / | | UA: b | Disallow: /b',
  );
  check(
    'only its line leaves a shared group',
    'UA: a | UA: CCBot | Disallow: /a',
    'block CCBot',
    'UA: a | Disallow: /a | | UA: CCBot | Disallow: /',
  );
  check(
    'a group goes with its rules',
    'UA: a | Disallow: /a | UA: CCBot | Disallow: / | UA: b | Disallow: /b',
    'unblock CCBot',
    'UA: a | Disallow: /a | UA: b | Disallow: /b',
  );
  check(
    'a group that is broken up passes on its settings',
    'UA: a | UA: b | Noindex: /a | Allow: /',
    'block a b',
    'UA: a | Noindex: /a | Disallow: / | | UA: b | Noindex: /a | Disallow: /',
  );
  check(
    'a split run is refused, with the way out',
    'UA: a | Crawl-delay: 5 | UA: CCBot | Disallow: /a',
    'block CCBot',
    /Line 2 .*End the group/,
  );
  check(
    'exactly one delay is left',
    'UA: dotbot | Crawl-delay: 1 # why | Crawl-delay: 2 | Disallow: /a',
    'slow dotbot',
    'UA: dotbot | Crawl-delay: 10 # why | Disallow: /a',
  );
  check(
    'slow never speeds up',
    'UA: dotbot | Crawl-delay: 30 | Disallow:',
    'slow dotbot',
    'UA: dotbot | Crawl-delay: 30 | Disallow:',
  );
  check('nor against the delay of *', 'UA: * | Crawl-delay: 30', 'slow dotbot', 'UA: * | Crawl-delay: 30');
  check(
    'an explicit delay is written as given',
    'UA: dotbot | Crawl-delay: 30 | Disallow:',
    'slow dotbot',
    'UA: dotbot | Crawl-delay: 0.5 | Disallow:',
    { delay: 0.5 },
  );
  check(
    "the operator's maximum holds",
    '# none',
    'slow Pinterestbot',
    '# none | | UA: Pinterestbot | Crawl-delay: 1 | Disallow:',
  );
  check('a crawler that ignores delays is not slowed', 'UA: *', 'slow Googlebot', /ignores Crawl-delay/);
  check(
    'the copy comes from the fallback',
    'UA: * | Disallow: /a | UA: msnbot | Disallow: /b',
    'slow bingbot',
    `UA: * | Disallow: /a | UA: msnbot | Disallow: /b | | UA: bingbot | Crawl-delay: 10 | ${NOTE('msnbot')} | Disallow: /b`,
  );
  check('a version is dropped from its line', 'UA: dotbot/1.0 | Allow: /', 'block dotbot', 'UA: dotbot | Disallow: /');
  check('a list that reaches it is refused', 'UA: dotbot, b | Allow: /', 'block dotbot', /one token on each line/);
  check(
    'a longer name that reaches it is left alone',
    'UA: foo2bot | Disallow: /a',
    'block foo',
    'UA: foo2bot | Disallow: /a | | UA: foo | Disallow: /',
  );
  check(
    "a name with digits has its operator's spelling",
    '# none',
    'block mj12BOT',
    '# none | | UA: MJ12bot | Disallow: /',
  );
  check(
    'a name that Google cuts to another is refused',
    'UA: MJ | Disallow: /a',
    'block MJ12bot',
    /would also change mj/,
  );
  check(
    'signals and the licence are copied',
    'UA: * | Content-Signal: ai-train=no | License: https://example.com/l | Allow: /',
    'slow dotbot',
    `UA: * | Content-Signal: ai-train=no | License: https://example.com/l | Allow: / | | UA: dotbot | Crawl-delay: 10 | ${NOTE()} | Content-Signal: ai-train=no | License: https://example.com/l | Allow: /`,
  );
  check('so is one that it cuts to a search engine', '# none', 'block Googlebot2', /would also change Googlebot/);
  check('stray rules at the top join nobody', 'Allow: /', 'block dotbot', 'Allow: / | | UA: dotbot | Disallow: /');

  test('a crawler that falls back changes with it', () => {
    expect(allows(edited('', 'block', ['Googlebot']), 'Applebot', '/')).toBe(false);
  });

  test('the result has to fit in 512,000 bytes', () => {
    const filling = (bytes) => `#${'é'.repeat((bytes - 2) / 2)}\n`;
    expect(edited(filling(511_960), 'block', ['dotbot'])).toMatch(/Disallow: \/\n$/);
    expect(edited(filling(511_980), 'block', ['dotbot']).refused).toMatch(/512,000/);
  });

  test.each(['\n', '\r\n', '\r'])('a BOM, a missing final break and the line ending %j are respected', (eol) => {
    expect(edited(`\uFEFFUser-agent: *${eol}Disallow: /a`, 'block', ['dotbot'])).toBe(
      `\uFEFF${file('UA: * | Disallow: /a | | UA: dotbot | Disallow: /').replaceAll('\n', eol)}`,
    );
  });
});

describe('placement', () => {
  test('an empty file gets just the groups', () =>
    expect(edited('', 'block', ['Diffbot', 'Diffbot-User'])).toBe(
      file('UA: Diffbot | Disallow: / | | UA: Diffbot-User | Disallow: /'),
    ));
  check(
    'closing Sitemap lines stay last',
    'UA: * | Disallow: | | # Maps | Sitemap: https://example.com/s',
    'block a',
    'UA: * | Disallow: | | UA: a | Disallow: / | | # Maps | Sitemap: https://example.com/s',
  );
  check(
    'the first of a broken-up group stays in place',
    '# Both | UA: a | UA: b | Allow: / | | UA: c | Allow: /',
    'block b a',
    '# Both | UA: a | Disallow: / | | UA: c | Allow: / | | UA: b | Disallow: /',
  );
  check(
    'a last group that goes leaves no double blank line',
    'UA: a | Allow: / | | UA: a | Allow: /x',
    'block a b',
    'UA: a | Disallow: / | | UA: b | Disallow: /',
  );
  check(
    'our note goes with the copies',
    `UA: a | Crawl-delay: 10 | ${NOTE()} | Disallow: /a`,
    'block a',
    'UA: a | Crawl-delay: 10 | Disallow: /',
  );

  test('unblock undoes block', () => {
    const text = file('UA: * | Disallow: /a | | Sitemap: https://example.com/s');
    expect(edited(edited(text, 'block', ['GPTBot']), 'unblock', ['GPTBot'])).toBe(text);
  });
});

describe('folders', () => {
  check(
    'other verdicts and the delay are kept',
    'UA: * | Crawl-delay: 3 | Disallow: /a',
    'block dotbot',
    `UA: * | Crawl-delay: 3 | Disallow: /a | | UA: dotbot | Crawl-delay: 3 | ${NOTE()} | Disallow: /a | Disallow: /b/`,
    { paths: ['b/'] },
  );
  check(
    'an Allow inside goes, and one that reaches in is outranked',
    'UA: a | Allow: /b/x | Allow: /*.css',
    'block a',
    'UA: a | Allow: /*.css | Disallow: /b/ | Disallow: /b/*.css',
    { paths: ['/b/'] },
  );
  check('a URL or a space is taken as meant', 'UA: a | Disallow:', 'block a', 'UA: a | Disallow: /my%20files/', {
    paths: ['https://example.com/my files/'],
  });
  check('no paths is not the whole site', 'UA: *', 'block a', /paths/, { paths: [] });
});

describe('comments go with their group', () => {
  const NEXT = 'UA: b | Disallow: /b';
  check(
    'when it is removed',
    `# Blocked: scrapes prices | UA: a # since May | # really | Disallow: / | # Allow: /x | | ${NEXT}`,
    'unblock a',
    NEXT,
  );
  check(
    'but not markers, silences or the heading of the next',
    `# robotstxt-disable-file noindex | # START X BLOCK | UA: a | Disallow: / | # B | ${NEXT}`,
    'unblock a',
    `# robotstxt-disable-file noindex | # START X BLOCK | # B | ${NEXT}`,
  );
  check(
    'when it moves',
    'UA: a | # Scrapes | UA: dotbot # Moz | Disallow: /a',
    'block dotbot',
    'UA: a | Disallow: /a | | # Scrapes | UA: dotbot # Moz | Disallow: /',
  );
  check(
    'when it joins another',
    `UA: dotbot | Disallow: /a | | # More | UA: dotbot | Disallow: /c # why | | ${NEXT}`,
    'slow dotbot',
    `UA: dotbot | Crawl-delay: 10 | # More | Disallow: /a | Disallow: /c # why | | ${NEXT}`,
  );
  check('a shared heading stays', '# Both | UA: a | UA: b | Disallow: /', 'unblock a', '# Both | UA: b | Disallow: /');
});

describe('unblock', () => {
  const LISTED = 'UA: * | Disallow: / | Allow: /ads.txt | | UA: Googlebot | Disallow: /admin/';
  check('a crawler on a list keeps its group', LISTED, 'unblock Googlebot', LISTED);
  check(
    'and its rules',
    'UA: * | Disallow: / | UA: a | Disallow: /admin/',
    'unblock a',
    'UA: * | Disallow: / | UA: a | Disallow: /admin/',
  );
  check('exceptions do not make a site open', LISTED, 'unblock a', `${LISTED} | | UA: a | Disallow:`);
  check(
    'a free crawler loses nothing',
    'UA: * | Disallow: /a | UA: a | Allow: /',
    'unblock a',
    'UA: * | Disallow: /a | UA: a | Allow: /',
  );
  check(
    'a crawler that is not blocked keeps its rules',
    'UA: * | Disallow: /d/ | UA: a | Disallow: /a/',
    'unblock a',
    'UA: * | Disallow: /d/ | UA: a | Disallow: /a/',
  );
  check(
    'the other rules of * still apply',
    'UA: * | Disallow: /admin/ | Disallow: /',
    'unblock Googlebot',
    `UA: * | Disallow: /admin/ | Disallow: / | | UA: Googlebot | ${NOTE()} | Disallow: /admin/`,
  );
  check(
    'and so do its own',
    'UA: * | Disallow: /d/ | UA: a | Disallow: /a/ | Disallow: /',
    'unblock a',
    'UA: * | Disallow: /d/ | UA: a | Disallow: /a/ | Disallow: /d/',
  );
  check(
    'an Allow of * opens none of them',
    'UA: * | Disallow: /d/ | Allow: /a/b | UA: a | Disallow: /a/ | Disallow: /',
    'unblock a',
    'UA: * | Disallow: /d/ | Allow: /a/b | UA: a | Disallow: /a/ | Disallow: /d/',
  );
  check(
    'its exceptions stay open',
    'UA: * | Disallow: /*.pdf$ | UA: a | Disallow: / | Allow: /b/',
    'unblock a',
    'UA: * | Disallow: /*.pdf$ | UA: a | Allow: /b/ | Disallow: /*.pdf$ | Allow: /b/*.pdf$',
  );
  check(
    'removing its own rules is another action',
    'UA: * | Disallow: /d/ | | UA: a | Disallow: /a/',
    'reset a',
    'UA: * | Disallow: /d/',
  );
  check('it takes no paths', 'UA: a | Disallow: /', 'unblock a', /Paths go with block/, { paths: ['/a'] });
  check(
    'beside a closed site it allows everything',
    'UA: * | Disallow: /',
    'unblock a',
    'UA: * | Disallow: / | | UA: a | Disallow:',
  );
  check(
    'it escapes a fallback',
    'UA: Googlebot | Disallow: /',
    'unblock Applebot',
    'UA: Googlebot | Disallow: / | | UA: Applebot | Disallow:',
  );
  check(
    'it keeps a delay',
    'UA: * | Disallow: /a | UA: a | Crawl-delay: 9 | Disallow: /',
    'unblock a',
    `UA: * | Disallow: /a | UA: a | Crawl-delay: 9 | ${NOTE()} | Disallow: /a`,
  );
});

describe('bad input', () => {
  check('* is no crawler', 'UA: *', 'block *', /every crawler/);
  check('a token cannot add lines', 'UA: *', 'block a\nDisallow:/', /no crawler token/);
  check('nor can a path', 'UA: *', 'block a', /no path/, { paths: ['/a\nUser-agent: *'] });
  check('a path cannot become a comment', 'UA: *', 'block a', /no path/, { paths: ['/#faq'] });
  check('a delay is a positive number', 'UA: *', 'slow a', /number of seconds/, { delay: NaN });
  check(
    'a group that only Google sees is not passed over',
    'User-agents: Googlebot | UA: a | Disallow: /',
    'unblock Googlebot',
    /disagree on what "User-agents"/,
  );
  check(
    'a line with two directives is not cut down to its token',
    'UA: dotbot Disallow: /a',
    'slow dotbot',
    /two directives/,
  );
  check('HTML is not edited', '<html>', 'block a', /HTML/);
});

describe('templates', () => {
  const loop = '{% for group in groups %} | {{ group }} | {% endfor -%}';
  check(
    'a block goes after the template, behind a closing rule',
    loop,
    'block a',
    `${loop} | # Closes any group that the template leaves open. | Allow: | | UA: a | Disallow: /`,
  );
  check('unknown rules are not copied', loop, 'slow a', /template expressions/);
  check(
    'a conditional group is not edited',
    '{% if x %} | UA: a | Allow: / | {% endif %}',
    'block a',
    /Template expressions/,
  );
  check('a copy may not close a stray opener', 'UA: * | Disallow: /{{ x }}{{', 'slow a', /never closed/);
  check('nor make an expression of two stray halves', 'UA: * | Disallow: /}}{{', 'slow a', /never closed/);
  check('an expression is not rewritten', 'UA: a | Allow: {{ path }}', 'block a', /Line 2 holds a template/);
  test('the closing rule raises no alarm', () => expect(codesOf(edited(file(loop), 'block', ['GPTBot']))).toEqual([]));
});

describe('doing it twice', () => {
  test.each([
    ['UA: CCBot | UA: * | Noindex: /a', 'unblock'],
    ['UA: CCBot, bar | UA: * | Crawl-delay: 1', 'block'],
    ['UA: CCBot | UA: CCBot, bar', 'unblock'],
    ['UA: foo2bot', 'unblock', ['foo', 'foo2bot']],
    ['UA: CCBot | Allow: | stray words here | Note: a | Disallow: /a', 'unblock'],
    ['UA: * | Disallow: /', 'unblock', ['Applebot', 'Googlebot']],
  ])('%s: %s', (short, action, tokens = ['CCBot']) => {
    const once = edited(file(short), action, tokens);
    expect(edited(once, action, tokens)).toBe(once);
  });
});

test.each([
  ['# Copyright Acme | UA: GPTBot | Disallow: / | | UA: * | Disallow: /x', '# Copyright Acme'],
  ['# AI crawlers | UA: GPTBot | Disallow: / | UA: CCBot | Disallow: /', '# AI crawlers\nUser-agent: CCBot'],
])('unblock keeps a comment that is about more than the group: %s', (short, kept) =>
  expect(edited(file(short), 'unblock', ['GPTBot'])).toContain(kept),
);

test('the rule that ends an open group never opens the site to Yandex', () =>
  expect(edited(file('UA: * | Disallow: / | UA: * | Crawl-delay: 5'), 'block', ['GPTBot'])).toContain(
    'Crawl-delay: 5\nAllow:\n',
  ));
