// Small files in which names and paths collide often, since that is where edits go wrong.

import * as fc from 'fast-check';

const pick = fc.constantFrom;

const TOKENS = [
  'dotbot',
  'CCBot',
  'Diffbot',
  'Diffbot-User',
  'Googlebot',
  'Applebot',
  'bingbot',
  'msnbot',
  'AdsBot-Google',
  'MJ12bot',
  'YandexBot',
  'foo',
];
export const AGENTS = [...TOKENS, 'Googlebot-Image', 'Kagibot', 'foo2bot', 'bar', 'Unnamed'];

const STEPS = ['a', 'b', '/', '.css', '?q'];
const longer = (paths) => paths.flatMap((path) => STEPS.map((step) => path + step));
export const PATHS = [
  '/',
  ...longer(['/']),
  ...longer(longer(['/'])),
  '/a/b.css',
  '/a/index.html',
  '/ab/a',
  '/~a',
  '/%7Ea',
  '/a%20b',
  '/%C3%A9',
  '/a$',
];

export const pattern = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(
        pick('/', '/', '/', '*'),
        fc.array(pick('a', 'a', 'b', '/', '*', '.css'), { maxLength: 3 }),
        pick('', '', '', '$'),
      )
      .map(([head, body, tail]) => head + body.join('') + tail),
  },
  pick('', '/', '/a/index.html', '/%7Ea', '/~a', '/a b', '/é', 'a', '/a$b'),
);

const agentLine = fc
  .oneof(
    { weight: 8, arbitrary: pick('*', '*', '*', 'bar', ...TOKENS) },
    pick('DOTBOT', 'dotbot/1.0', 'foo2bot', 'CCBot, bar', '', '* foo'),
  )
  .map((value) => `User-agent: ${value}`);
const ruleLine = fc.tuple(pick('Disallow', 'Disallow', 'Allow'), pattern).map(([name, value]) => `${name}: ${value}`);
const otherLine = pick(
  'Crawl-delay: 1',
  'Crawl-delay: 5',
  'Crawl-delay: 20',
  'Sitemap: https://example.com/s.xml',
  'Content-Signal: ai-train=no',
  'License: https://example.com/l.xml',
  'Host: example.com',
);
const oddLine = pick(
  'Disallow /a',
  'Dissallow: /b',
  'DisallowAITraining: /a',
  'User-agents: foo',
  'useragent: bar',
  'junk here now',
  'Crawl-delay: 5s',
  '  disallow:/b  ',
  'Disallow: /#x',
  'Noindex: /a',
  'Disallow: /{{ x }}',
  'User-agent: bar Disallow: /',
  'Disallow: /a Allow: /',
  'Disallow: https://example.com/*$',
  'Allow: https://example.com/',
  'Disallow: a, b',
  'Disallow: /a/ // old',
  'Disallo: /',
  'Disallow:\u00A0/',
  'User-agent: Googelbot',
  '/a/',
);

const group = fc.tuple(
  fc.array(agentLine, { minLength: 1, maxLength: 2 }),
  fc.array(
    fc.oneof(
      { weight: 12, arbitrary: ruleLine },
      { weight: 4, arbitrary: otherLine },
      oddLine,
      pick('', '# note', '# Disallow: /b', '# END BLOCK'),
    ),
    { maxLength: 5 },
  ),
  pick([], [''], ['', '# heading']),
);

export const robotsFile = fc
  .record({
    bom: pick('', '', '', '\uFEFF'),
    top: fc.array(pick('# top', '', 'Disallow: /b', 'Sitemap: https://example.com/t.xml'), { maxLength: 1 }),
    groups: fc.array(group, { maxLength: 5 }),
    commented: fc.nat(20),
    eol: pick('\n', '\n', '\r\n', '\r'),
    finalBreak: fc.boolean(),
  })
  .map(({ bom, top, groups, commented, eol, finalBreak }) => {
    const lines = [...top, ...groups.flat(2)].map((line, index) => (index === commented ? `${line} # kept` : line));
    return bom + lines.join(eol) + (finalBreak ? eol : '');
  });

const SPLINTERS = [
  '\n',
  '\r',
  '\0',
  '#',
  ':',
  ' ',
  '\t',
  '*',
  '$',
  '%',
  '\uFEFF',
  '\u00A0',
  '\uD83D',
  '{{',
  '}}',
  '{% if x %}',
  '---\n',
  '<p>',
  'Allow',
  'User-agent',
  '__proto__',
];

/** Damages text by cutting pieces out and putting splinters in. */
export const mutated = (texts) =>
  fc
    .tuple(texts, fc.array(fc.tuple(fc.nat(), fc.nat(4), pick('', ...SPLINTERS)), { minLength: 1, maxLength: 4 }))
    .map(([text, changes]) =>
      changes.reduce((current, [place, length, splinter]) => {
        const at = place % (current.length + 1);
        return current.slice(0, at) + splinter + current.slice(at + length);
      }, text),
    );

const tokens = fc.uniqueArray(pick(...TOKENS, 'foo2bot', 'Googlebot 2'), { minLength: 1, maxLength: 2 });

export const editRequest = fc.oneof(
  fc.record({ action: pick('block', 'slow', 'unblock'), tokens }),
  fc.record({ action: pick('slow'), tokens, delay: pick(0.5, 3, 30) }),
  {
    weight: 2,
    arbitrary: fc.record({
      action: pick('block', 'allow', 'allow'),
      tokens: fc.oneof(tokens, fc.constant(['*'])),
      paths: fc.uniqueArray(pick('/a', '/a/', '/b', '/ab'), { minLength: 1, maxLength: 2 }),
    }),
  },
);
