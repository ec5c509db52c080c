import { expect, test } from 'vitest';
import { patternsInList } from '../../server/src/edits/typedPaths';
import { Analysis } from '../../server/src/engine/analysis';
import { edited, file } from '../support/text';

const read = (list, text = '') => patternsInList(new Analysis(text), list);

test.each([
  'admin/ drafts/',
  '/admin/ and /drafts/',
  'admin/ & drafts/',
  '/admin/, and /drafts/',
  'admin/,drafts/',
  '/admin/,/drafts/',
  '"/admin/", "/drafts/"',
  "['/admin/', '/drafts/']",
  '“/admin/” “/drafts/”',
  '/admin/; /drafts/',
  '/admin/，/drafts/',
  '/admin/;/drafts/;',
  ' /admin/ , /drafts/, ',
  'https://example.com/admin/ https://example.com/drafts/',
  'shop.example/admin/, ./drafts/',
  'Disallow: /admin/ Disallow: /drafts/',
  '\\admin\\, \\drafts\\',
])('%s is two folders', (list) => expect(read(list)).toEqual(['/admin/', '/drafts/']));

test.each([
  ['admin and drafts', '/admin', '/drafts'],
  ['admin & drafts or tmp', '/admin', '/drafts', '/tmp'],
  ['"/a and b/"', '/a%20and%20b/'],
  ['admin drafts', '/admin', '/drafts'],
  ['docs.old/ docs.old/drafts/', '/docs.old/', '/docs.old/drafts/'],
  ['admin,drafts', '/admin', '/drafts'],
  ['"/my files/" *.pdf$', '/my%20files/', '*.pdf$'],
  ['"/w_1,h_2/", ?sort=, sid=', '/w_1,h_2/', '/*?sort=', '/*&sort=', '/*sid='],
])('%s', (list, ...patterns) => expect(read(list)).toEqual(patterns));

test.each([
  ['/my files/', /one path or several/],
  ['/admin,drafts', /one path or several/],
  ['/terms and conditions/', /one path or several/],
  ['the admin folder', /Is "the" a path/],
  ['admin - drafts', /Is "-" a path/],
  ['/ /admin/', /whole site/],
  ['https://example.com', /whole site/],
  ['https://example.com/a https://example.net/b', /example.net has a robots.txt of its own/],
  ['/help#faq', /no path/],
  ['socket.io/a/', /folder or a host\? Write \/socket.io\/a\/ or \/a\//],
  ['Disallow: /a/ Allow: /a/b', /without the Allow line/],
  ['User-agent: GPTBot Disallow: /a/', /without the User-agent line/],
  [',', /Give a path/],
])('%s is refused', (list, reason) => expect(() => read(list)).toThrow(reason));

test('a URL on another host than the Sitemap is refused', () =>
  expect(() => read('https://example.net/a', 'Sitemap: https://example.com/s')).toThrow(/example.net has/));

test('a single path that is really a list is refused', () =>
  expect(edited(file('UA: *'), 'block', ['a'], { paths: ['admin/,drafts/'] }).refused).toMatch(/several paths/));

test.each(['socket.io/', 'example.com/'])('the single path %s never becomes the whole site', (path) =>
  expect(edited(file('UA: *'), 'block', ['a'], { paths: [path] })).toHaveProperty('refused'),
);
