// Finding and reading robotstxt.config.json.

import type { ParseError } from 'jsonc-parser';
import { requireMeant } from '../crawlers/typedNames';
import { asText, joinPath, parentOf, readBytes, type Host } from '../inputs/host';
import { CONFIG_FILE } from '../protocol';
import { attempt, messageOf, UserError } from '../userError';
import { CONFIG, type Config } from './config';
import { parse } from './schema';

const MOST_BYTES = 1024 * 1024;

export interface ConfigFile {
  readonly path: string;
  readonly config: Config;
  readonly text: string;
}

/** The nearest one at or above an absolute folder. */
export async function findConfigFile(host: Host, folder: string): Promise<string | undefined> {
  for (let current = folder; ; current = parentOf(current)) {
    const path = joinPath(current, CONFIG_FILE);
    if ((await host.stat(path).catch(() => undefined))?.kind === 'file') return path;
    if (parentOf(current) === current) return undefined;
  }
}

/** `JSON.parse` tells no line, and would let a second "expect" replace the first unseen. */
async function requireSoundJson(text: string): Promise<void> {
  const { visit } = await import('jsonc-parser');
  const keys: Set<string>[] = [];
  visit(
    text,
    {
      onObjectBegin: () => void keys.push(new Set()),
      onObjectEnd: () => void keys.pop(),
      onObjectProperty(key, _offset, _length, line) {
        if (keys.at(-1)!.has(key))
          throw new UserError(`${JSON.stringify(key)} is given a second time on line ${line + 1}.`);
        keys.at(-1)!.add(key);
      },
      onError(_code: ParseError['error'], _offset, _length, line, column) {
        throw new UserError(`It is not valid JSON at line ${line + 1}, column ${column + 1}.`);
      },
    },
    { disallowComments: true },
  );
}

export async function parseConfig(typed: string): Promise<Config> {
  const text = typed.replace(/^\uFEFF/, '').trimEnd();
  // A file that was cut short must not pass a gate.
  if (text === '') throw new UserError('It is empty. Write {} if there is nothing to configure.');
  if (text.includes('\0')) throw new UserError('It is not saved as UTF-8.');
  await requireSoundJson(text);
  const json: unknown = JSON.parse(text);
  const config = parse(CONFIG, Array.isArray(json) ? null : json, 'It');
  config.expect?.forEach(({ crawlers = [] }, entry) => {
    for (const token of crawlers) {
      const doubt = attempt(() => requireMeant(token, config.knownTokens, 'to "knownTokens"'));
      if (doubt instanceof UserError) throw new UserError(`"expect.${entry}.crawlers": ${doubt.message}`);
    }
  });
  return config;
}

export async function readConfigFile(host: Host, path: string): Promise<ConfigFile> {
  const bytes = await readBytes(host, path, MOST_BYTES, 'It is larger than 1 MiB.');
  try {
    const text = asText(bytes);
    return { path, text, config: await parseConfig(text) };
  } catch (error) {
    throw new UserError(`${path}: ${messageOf(error)}`);
  }
}
