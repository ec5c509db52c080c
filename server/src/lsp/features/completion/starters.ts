import { CompletionItemKind, InsertTextFormat, type CompletionItem, type Range } from 'vscode-languageserver';
import type { Abilities } from '../openDocument';

const HOST = 'example.com';
const SITEMAP_LINE = `\nSitemap: https://${HOST}/sitemap.xml\n`;

/** The page, its queries and all below it. A bare `/cart` would also close `/cartoons`. */
const closed = (page: string): string => ['/', '$', '?'].map((ending) => `Disallow: ${page}${ending}\n`).join('');

const KINDS = {
  shop: ['/cart', '/checkout', '/account'].map(closed).join(''),
  WordPress: 'Disallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n',
};

const COMBINATIONS = [['shop'], ['WordPress'], ['WordPress', 'shop']] as const;

const STARTERS = [
  { label: 'Start: allow everything', text: `User-agent: *\nDisallow:\n${SITEMAP_LINE}` },
  ...COMBINATIONS.map((kinds) => ({
    label: `Start: ${kinds.join(' with a ')}`,
    text: `User-agent: *\n${kinds.map((kind) => KINDS[kind]).join('')}${SITEMAP_LINE}`,
  })),
  {
    label: 'Start: staging site, hidden from search',
    text: '# Blocks search engines. Never deploy this to the live site.\nUser-agent: *\nDisallow: /\n',
  },
];

const asSnippet = (text: string): string => text.replaceAll('$', '\\$').replace(HOST, `\${1:${HOST}}`);

/** Whole files to begin with. */
export function starterItems(range: Range, { snippets }: Abilities): CompletionItem[] {
  return STARTERS.map(({ label, text }) => ({
    label,
    kind: CompletionItemKind.Snippet,
    documentation: text,
    insertTextFormat: snippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    textEdit: { range, newText: snippets ? asSnippet(text) : text },
  }));
}
