// Generated files of many shapes. The same arguments always give the same text.

export const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('');

/** Scrambles a number, so that neighbouring lines do not sort together. */
const word = (index) =>
  (Math.imul(index + 1, 2654435761) >>> 8).toString(36).replace(/\d/g, (digit) => 'aeiouaeiou'[digit]);

const FOLDERS = [
  'shop',
  'blog/archive',
  'media/files',
  'account',
  'en/products',
  'de/produkte',
  'search',
  'help/topics',
];

export const pathOf = (index) => `/${FOLDERS[index % FOLDERS.length]}/${word(index)}-${word(index * 7)}-${index}/`;

function everydayRule(index) {
  if (index % 10 === 3) return `Disallow: /*?${word(index)}=\n`;
  if (index % 10 === 6) return `Disallow: ${pathOf(index)}*.pdf$\n`;
  return index % 20 === 9 ? `Allow: ${pathOf(index - 1)}public\n` : `Disallow: ${pathOf(index)}\n`;
}

function filled(bytes, head, line, tail = '') {
  let text = head;
  for (let index = 0; text.length + tail.length < bytes - 100; index++) text += line(index);
  return text + tail;
}

const NAMED = 'User-agent: dotbot\nCrawl-delay: 5\nDisallow: /account/\n\nUser-agent: Diffbot\nDisallow: /shop/\n\n';
const GENERAL = `${NAMED}User-agent: *\n`;

/** Each starts with the same two groups, so that a benchmark can ask the same questions of all. */
export const SHAPES = {
  everyday: (bytes) => filled(bytes, GENERAL, everydayRule, '\nSitemap: https://example.com/sitemap.xml\n'),
  'many groups': (bytes) =>
    filled(
      bytes,
      `${GENERAL}Disallow: /a/\n`,
      (index) => `\nUser-agent: ${word(index)}bot\nDisallow: ${pathOf(index)}\n`,
    ),
  'many tokens': (bytes) => filled(bytes, NAMED, (index) => `User-agent: ${word(index)}bot\n`, 'Disallow: /\n'),
  wildcards: (bytes) =>
    filled(
      bytes,
      GENERAL,
      (index) => `${index % 9 ? 'Disallow' : 'Allow'}: /*/${word(index)}/*${word(index * 3)}*.html\n`,
    ),
  'all wrong': (bytes) =>
    filled(
      bytes,
      GENERAL,
      (index) =>
        [
          `Dissallow: /${word(index)}\n`,
          `Disallow: ${word(index)}\n`,
          `not a ${word(index)}\n`,
          `Noindex: /${index}\n`,
        ][index % 4],
    ),
};

const letters = (index) => index.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)));

/** Files built to be slow. */
export const HOSTILE = {
  '14,000 rules with several wildcards': () =>
    `User-agent: *\n${times(14_000, (index) => `${index % 2 ? 'Allow' : 'Disallow'}: /*${[...index.toString(4).padStart(7, '0')].join('*')}\n`)}`,
  '10,000 tokens sharing 12,000 rules': () =>
    `User-agent: *\nDisallow: /x\n${times(10_000, (index) => `User-agent: z${letters(index)}\n`)}${times(12_000, (index) => `Disallow: /${index}/\n`)}`,
  '10,000 groups beside a long * group': () =>
    `User-agent: *\n${times(8_000, (index) => `Disallow: /${index}/\n`)}${times(10_000, (index) => `User-agent: z${letters(index)}\nDisallow: /*\n`)}`,
  '10,000 groups of one token': () =>
    times(10_000, (index) => `User-agent: dotbot\nCrawl-delay: 1\nDisallow: /${index}\n`),
  'tokens that share rules and have their own': () =>
    `${times(5_000, (index) => `User-agent: z${letters(index)}\n`)}${times(10_000, (index) => `Disallow: /${index}/\n`)}${times(5_000, (index) => `User-agent: z${letters(index)}\nAllow: /${index}\nAllow: /x\n`)}`,
  'one run split 15,000 times': () =>
    `${times(15_000, (index) => `User-agent: z${letters(index)}\nCrawl-delay: 1\n`)}Disallow: /\n`,
  '9,000 merged groups': () => times(9_000, () => 'User-agent: *\nCrawl-delay: 1\nUser-agent: a\nDisallow: /\n'),
  'nested prefixes': () =>
    `User-agent: *\n${times(950, (index) => `${index % 2 ? 'Allow' : 'Disallow'}: /${'a'.repeat(index)}\n`)}`,
  'one 400 KB pattern': () => `User-agent: *\nAllow: /*a\nDisallow: /${'*a'.repeat(200_000)}$\n`,
  '150,000 bad lines': () => times(150_000, () => 'x!\n'),
  'a line of spaces and openers': () =>
    `User-agent: a${' '.repeat(100_000)}b/\nDisallow${' '.repeat(100_000)}/a b\nDisallow: /${'{{[('.repeat(50_000)}\n`,
  'names such as constructor': () =>
    'User-agent: constructor\nUser-agent: __proto__\n__proto__: a\nconstructor: b\nContent-Signal: __proto__=yes\nDisallow: /\n',
};
