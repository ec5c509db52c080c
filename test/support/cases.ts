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
export function stitched(files, isWanted = (rule) => rule !== '') {
  const rules = new Set(files.flatMap(({ text }) => text.match(/^(?:dis)?allow:[^\r\n]*/gim) ?? []));
  let text = 'User-agent: *\n';
  for (const rule of rules) {
    if (text.length + rule.length >= 495_000) break;
    if (isWanted(rule)) text += `${rule}\n`;
  }
  return text;
}

const STITCHES = {
  'every rule': (files) => stitched(files),
  'paths that start with a letter or digit': (files) => stitched(files, (rule) => /: *\/\w/.test(rule)),
  'files under 5 KB': (files) => stitched(files.filter(({ text }) => text.length < 5000)),
  'files under 20 KB, without wildcards': (files) =>
    stitched(
      files.filter(({ text }) => text.length < 20_000),
      (rule) => !/[*$]/.test(rule),
    ),
  'files with an Allow': (files) => stitched(files.filter(({ text }) => /^allow/im.test(text))),
};

/** Ten files of up to 495 KB, each from the real files in another order. */
export function stitchedFrom(files, seed) {
  const random = () => (seed = (seed * 48_271) % 2_147_483_647);
  const shuffled = () =>
    files
      .map((file) => [random(), file])
      .sort((a, b) => a[0] - b[0])
      .map(([, file]) => file);
  return [...Object.entries(STITCHES), ...Object.entries(STITCHES)].map(([label, stitch]) => [
    label,
    stitch(shuffled()),
  ]);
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
