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
