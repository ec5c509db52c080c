import { changes } from '../../reports/changes';
import { text } from '../../config/schema';
import { isUrl } from '../../engine/matching/url';
import { STDIN, type Host } from '../../inputs/host';
import { Judged, type Page } from '../../inputs/site/site';
import { pageChanges } from '../../reports/pageChanges';
import { projectFor } from '../project';
import { siteFinder } from '../site';
import { clipped } from '../../english';
import { UserError } from '../../userError';
import { command, FINDINGS, FINE, FORMAT, single } from '../command';
import { readWholeList } from '../lists';
import { readRobots } from '../files';
import { printJson, printLines, remark } from '../output';

async function pagesIn(host: Host, list: string): Promise<Judged<Page>> {
  const urls = await readWholeList(host, list, { network: false, isGate: false });
  const stray = urls.find((url) => !isUrl(url));
  if (stray !== undefined) throw new UserError(`${list}: "${clipped(stray)}" is no URL.`);
  return new Judged([...new Set(urls)].map((url) => ({ url })));
}

async function pagesOfSite(host: Host, folder: string, path: string): Promise<Judged<Page>> {
  const { site } = await siteFinder(host)(STDIN, folder, await projectFor(host, path));
  return site!.pages;
}

export const diff = command({
  summary: 'Show who gains or loses access',
  arguments: { '<old>': 'The earlier robots.txt, or - for standard input', '<new>': 'The later one' },
  options: {
    site: single('FOLDER', 'List the pages of this built site that change', text),
    urls: single('LIST', 'List the URLs of this list or sitemap that change', text),
    format: FORMAT,
  },
  examples: ['old.txt robots.txt'],
  async run(paths, { format, site, urls }, host) {
    if (site !== undefined && urls !== undefined) throw new UserError('Choose one of --site and --urls.');
    if ([...paths, urls].filter((path) => path === STDIN).length > 1)
      throw new UserError('Only one of the files can be standard input.');
    const [before, after] = [await readRobots(host, paths[0]!), await readRobots(host, paths[1]!)];
    const { rows, summary, caveat, ...result } = changes(before.analysis, after.analysis);
    const known =
      site !== undefined
        ? await pagesOfSite(host, site, paths[1]!)
        : urls !== undefined
          ? await pagesIn(host, urls)
          : undefined;
    const changed = result.changes.map(({ agent }) => agent);
    const pages = known && pageChanges(before.analysis, after.analysis, known, changed, Infinity);
    const listing = pages?.flatMap((change) => [`${change.summary}:`, ...change.urls.map((url) => `  ${url}`)]) ?? [];
    if (pages?.length === 0) listing.push('None of those pages changes.');
    const numbered = rows.map((row) => ({ ...row, line: row.line === undefined ? undefined : row.line + 1 }));
    const inWords = ({ kind, who, what, url, line }: (typeof numbered)[number]): string =>
      `${kind}  ${who}: ${what}${line ? ` (line ${line})` : ''}${url === undefined ? '' : `. Example: ${url}`}`;
    if (format === 'json') printJson({ ...result, rows: numbered, pages });
    else printLines([...numbered.map(inWords), ...listing, summary]);
    remark(caveat);
    return rows.length > 0 || !result.exact ? FINDINGS : FINE;
  },
});
