// The panel's sources of URLs: read once, and reported with what is missing from them.

import { clipped } from '../english';
import { isAddress, type Host } from '../inputs/host';
import type { UrlList } from '../inputs/urlList';
import { describeUnfetched, readUrlSource, type SourcedList } from '../inputs/urlSource';
import type { UrlReport, UrlSource } from '../protocol';
import { UserError } from '../userError';

/** Each file in the panel may have a source of its own, and each source may be large. */
const MOST_REMEMBERED = 4;

async function read(host: Host, { location, network }: UrlSource): Promise<SourcedList> {
  const path = isAddress(location) ? location : host.pathOf(location);
  if (path === undefined)
    throw new UserError(`"${clipped(location)}" cannot be read. Choose a file, or give an http or https address.`);
  return readUrlSource(host, path, network);
}

/** A failure is remembered too, or every keystroke would ask a failing server again. */
export function sourceReader(host: Host): (source: UrlSource) => Promise<SourcedList> {
  const remembered = new Map<string, { version: string; list: Promise<SourcedList> }>();
  return (source) => {
    const version = JSON.stringify([source.network, source.revision]);
    const last = remembered.get(source.location);
    const entry = last?.version === version ? last : { version, list: read(host, source) };
    remembered.delete(source.location);
    remembered.set(source.location, entry);
    if (remembered.size > MOST_REMEMBERED) remembered.delete([...remembered.keys()][0]!);
    return entry.list;
  };
}

/** Adds what is known of the list to the report on its URLs. */
export function withList(report: UrlReport, list: UrlList | SourcedList, host: Host): UrlReport {
  const caveatWith = (remarks: readonly string[]): string | undefined =>
    [...remarks, ...list.notes, list.guess, report.caveat].filter(Boolean).join(' ') || undefined;
  if (!('files' in list)) return { ...report, caveat: caveatWith([]) };
  const gaps = [...list.failures, ...(list.unfetched.length > 0 ? [describeUnfetched(list.unfetched)] : [])];
  return {
    ...report,
    summary: report.summary + (gaps.length > 0 ? ', but not every sitemap was read' : ''),
    caveat: caveatWith(gaps),
    files: list.files.map((path) => host.uriOf(path)),
    unfetchedHosts: [...new Set(list.unfetched.map((url) => url.host))],
  };
}
