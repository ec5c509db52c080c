// Completions from the folder that holds the file, which is the root of the site.

import { CompletionItemKind, InsertTextFormat, type CompletionItem } from 'vscode-languageserver';
import { percentEncode } from '../../../engine/matching/url';
import { joinPath, parentOf, type Host } from '../../../inputs/host';
import { SITEMAP } from '../../../syntax/directives';
import { replaceValue, typedRange, type Cursor } from './cursor';
import { containing, ranked, rankedBelowTyped } from './ranking';

/** A folder below the one that holds the document. One that is half typed, or not on a disk, has nothing to offer. */
async function listFolder(
  host: Host,
  documentUri: string,
  segments: readonly string[],
): Promise<{ name: string; isFolder: boolean }[]> {
  const path = host.pathOf(documentUri);
  const entries = path ? await host.list(segments.reduce(joinPath, parentOf(path))).catch(() => []) : [];
  return entries.map(({ name, kind }) => ({ name, isFolder: kind === 'folder' }));
}

const MOST_ENTRIES = 500;
const ORIGIN = /^https?:\/\/[\w.:-]+(?=\/)/i;

/** A file name must not become a wildcard, a comment or a second line. */
const asSegment = (name: string): string => name.replace(/[\p{Cc}\s#$%*?{}<>\\]/gu, percentEncode);

export async function pathItems(cursor: Cursor, host: Host): Promise<CompletionItem[]> {
  const { typed } = cursor;
  const nameStart = typed.lastIndexOf('/') + 1;
  const folder = typed.slice(0, nameStart) || '/';
  const segments = folder.replaceAll('%20', ' ').split('/').filter(Boolean);
  if (!folder.startsWith('/') || segments.some((segment) => segment === '..' || segment.includes('\\'))) return [];
  const entries = (await listFolder(host, cursor.document.uri, segments))
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules' && !/^robots\./i.test(name))
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || a.name.localeCompare(b.name))
    .map(({ name, isFolder }) => ({ segment: asSegment(name), isFolder }));
  const items = containing(entries, typed.slice(nameStart), ({ segment }) => segment)
    .slice(0, MOST_ENTRIES)
    .map(({ segment, isFolder }): CompletionItem => ({
      label: folder + segment + (isFolder ? '/' : ''),
      kind: isFolder ? CompletionItemKind.Folder : CompletionItemKind.File,
    }));
  if (items.length > 0 && typed === folder)
    items.unshift({
      label: folder,
      kind: CompletionItemKind.Folder,
      detail: folder === '/' ? 'The whole site' : 'This whole folder',
    });
  // A rule is a prefix, so every path is complete as it stands.
  return rankedBelowTyped(
    items.map((item) => ({ ...item, textEdit: replaceValue(cursor, item.label) })),
    typed,
    typedRange(cursor),
  );
}

export async function sitemapItems(cursor: Cursor, host: Host): Promise<CompletionItem[]> {
  const { document, abilities, typed } = cursor;
  const listed = document.analysis.records.filter((line) => line.directive === SITEMAP).map((line) => line.value);
  const origin = [typed, ...listed].map((value) => ORIGIN.exec(value)?.[0]).find(Boolean);
  const entries = await listFolder(host, document.uri, []);
  const paths = entries
    .filter(({ name, isFolder }) => !isFolder && /sitemap.*\.(xml|txt)(\.gz)?$/i.test(name))
    .slice(0, MOST_ENTRIES)
    .map(({ name }) => `/${asSegment(name)}`)
    .filter((path) => !origin || !listed.includes(origin + path));
  const isOnlyScheme = ['https://', 'http://'].some((scheme) => scheme.startsWith(typed.toLowerCase()));
  const items = containing(paths, isOnlyScheme ? '' : typed, (path) => (origin ?? '') + path).map(
    (path): CompletionItem => {
      // The host is for the user to type, never for us to invent.
      const value = origin ? origin + path : `https://${abilities.snippets ? '${1:your-host}' : ''}${path}`;
      return {
        label: path.slice(1),
        kind: CompletionItemKind.File,
        insertTextFormat: !origin && abilities.snippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
        textEdit: replaceValue(cursor, value),
      };
    },
  );
  return isOnlyScheme ? ranked(items, typed) : rankedBelowTyped(items, typed, typedRange(cursor));
}
