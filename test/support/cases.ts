import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

const jsonLines = (bytes) =>
  bytes
    .toString('utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const readSpec = (folder) => jsonLines(readFileSync(join(folder, 'google-spec.jsonl')));
export const readRealFiles = (folder) => jsonLines(gunzipSync(readFileSync(join(folder, 'real-files.jsonl.gz'))));
export const readSituations = (folder) => JSON.parse(readFileSync(join(folder, 'situations.json'), 'utf8'));
export const readProjects = (folder) => JSON.parse(readFileSync(join(folder, 'projects.json'), 'utf8'));

/** One `*` group of the distinct rules of real files, as long as crawlers read. */
export function stitched(files) {
  const rules = new Set(files.flatMap(({ text }) => text.match(/^(?:dis)?allow:[^\r\n]*/gim) ?? []));
  let text = 'User-agent: *\n';
  for (const rule of rules) {
    if (text.length + rule.length >= 495_000) break;
    text += `${rule}\n`;
  }
  return text;
}

export const readYandex = (folder) => jsonLines(readFileSync(join(folder, 'yandex.jsonl')));

export const readSites = (folder) => jsonLines(gunzipSync(readFileSync(join(folder, 'sites.jsonl.gz'))));

export const readNextSources = (folder) => jsonLines(gunzipSync(readFileSync(join(folder, 'next-sources.jsonl.gz'))));

export const readAccessLog = (folder) => gunzipSync(readFileSync(join(folder, 'access.log.gz'))).toString('utf8');
export const readLogFormats = (folder) => JSON.parse(readFileSync(join(folder, 'log-formats.json'), 'utf8'));
export const readGates = (folder) => JSON.parse(readFileSync(join(folder, 'gates.json'), 'utf8'));
export const readShipping = (folder) => JSON.parse(readFileSync(join(folder, 'shipping.json'), 'utf8'));
export const readGenerated = (folder) => jsonLines(gunzipSync(readFileSync(join(folder, 'generated.jsonl.gz'))));
export const readMoreLogFormats = (folder) => JSON.parse(readFileSync(join(folder, 'more-log-formats.json'), 'utf8'));
