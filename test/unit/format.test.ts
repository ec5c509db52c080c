import { expect, test } from 'vitest';
import { file, formatted } from '../support/text';

test.each([
  [
    '\n\n  user-agent :*\ndisallow:   /a   #why  \n\n\n\nallow:\n# Bots\nUSER-AGENT:a\ndisallow:/',
    file('UA: * | Disallow: /a #why | | Allow: | | # Bots | UA: a | Disallow: /'),
  ],
  [
    '\uFEFFuser-agent:*\r\ndisallow:/a\r\nuser-agent:b\r\n\r\n\r\n',
    '\uFEFFUser-agent: *\r\nDisallow: /a\r\n\r\nUser-agent: b\r\n',
  ],
  ['user-agent:*\rdisallow:/a', 'User-agent: *\rDisallow: /a\r'],
  ['', ''],
])('formats %j', (before, after) => expect(formatted(before)).toBe(after));

test.each([
  ['merged groups', file('UA: * | Crawl-delay: 5 | UA: a | Disallow: /')],
  ['a path that a comment cuts', file('UA: * | Disallow: /#faq')],
  ['mistakes', file('UA: * | Disallow /a | Dissallow: /b | some text here')],
  [
    'front matter and expressions',
    '---\nsitemap:   false\n\n\n---\n  {% if a %}\nuser-agent:{{ b }}  \nDisallow: /\n{% else %}\nUser-agent: c\n',
  ],
  ['a stray BOM', '\n\uFEFFUser-agent: *\n'],
])('leaves %s alone', (_name, text) => expect(formatted(text)).toBe(text));

test('refuses text that is no robots.txt, or that crosses the size limit', () => {
  expect(formatted('<html>\n\n\n').refused).toMatch(/HTML/);
  expect(formatted('Allow:/\n'.repeat(60_000)).refused).toMatch(/512,000/);
});
