import { text } from '../config/schema';
import { readNames } from '../crawlers/typedNames';
import type { Host } from '../inputs/host';
import { repeated } from './command';
import { projectFor } from './project';

export const KNOWN_TOKEN = repeated('TOKEN', 'A crawler of your own, whose name is like a documented one', text);

/** The tokens in a command's arguments. Those that the configuration of `path` knows count as `known` too. */
export async function tokensIn(
  host: Host,
  path: string,
  typed: readonly string[],
  known: readonly string[],
): Promise<string[]> {
  const configured = (await projectFor(host, path))?.project.knownTokens ?? [];
  return readNames(typed, [...known, ...configured], 'with --known-token');
}
