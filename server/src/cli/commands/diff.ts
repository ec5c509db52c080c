import { text } from '../../config/schema';
import { isUrl } from '../../engine/matching/url';
import { clipped } from '../../english';
import { STDIN, type Host } from '../../inputs/host';
import { Judged, type Page } from '../../inputs/site/site';
import { compareSources } from '../../project/compare';
import { type KnownPages } from '../../reports/pageChanges';
import { UserError } from '../../userError';
import { command, FINDINGS, FINE, FORMAT, single } from '../command';
import { anySetupFor, readRobots } from '../files';
import { readWholeList } from '../lists';
import { printJson, printLines, remark } from '../output';
import { siteFinder } from '../site';

async function pagesIn(host: Host, list: string): Promise<Judged<Page>> {
  const urls = await readWholeList(host, list, { network: false, isGate: false });
  const stray = urls.find((url) => !isUrl(url));
  if (stray !== undefined) throw new UserError(`${list}: "${clipped(stray)}" is no URL.`);
  return new Judged([...new Set(urls)].map((url) => ({ url })));
}

/** A list stands for a site that has just these pages. */
async function siteOfList(host: Host, list: string): Promise<KnownPages> {
  const pages = await pagesIn(host, list);
  return { pages, isWhole: true, base: '/', summary: '' };
}

export const diff = command({
  summary: 'Show what is now blocked or allowed, and for whom',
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
    // The earlier version may lie anywhere, and is of the same site.
    const setup = await anySetupFor(host, paths[1]!);
    const [before, after] = [await readRobots(host, paths[0]!, setup), await readRobots(host, paths[1]!, setup)];
    const known =
      site !== undefined
        ? (await siteFinder(host)(STDIN, site, { ...setup, siteUrl: setup.file?.config.site?.url })).site
        : urls !== undefined
          ? await siteOfList(host, urls)
          : undefined;
    const compared = compareSources(before.source, after.source, { site: known && { ...known, base: '/' } });
    const { rows, summary, caveat, site: onSite, ...result } = compared;
    const pages = onSite?.pages;
    const listing = pages?.flatMap((change) => [`${change.summary}:`, ...change.urls.map((url) => `  ${url}`)]) ?? [];
    if (onSite?.conclusion) listing.push(onSite.conclusion);
    const numbered = rows.map((row) => ({ ...row, line: row.line === undefined ? undefined : row.line + 1 }));
    const inWords = ({ who, what, line, branch }: (typeof numbered)[number]): string =>
      `${what} for ${who}${branch ? `, ${branch}` : ''}${line ? ` (line ${line})` : ''}`;
    if (format === 'json') printJson({ ...result, rows: numbered, pages });
    else printLines([...numbered.map(inWords), ...listing, summary]);
    remark(caveat);
    return rows.length > 0 || !result.exact ? FINDINGS : FINE;
  },
});
