import { text } from '../config/schema';
import { readNames } from '../crawlers/typedNames';
import { type Setup } from '../project/sites';
import { repeated } from './command';

export const KNOWN_TOKEN = repeated('TOKEN', 'A crawler of your own, whose name is like a documented one', text);

/** The tokens in a command's arguments. Those that the input's configuration knows count as `known` too. */
export const tokensIn = (setup: Setup, typed: readonly string[], known: readonly string[]): string[] =>
  readNames(typed, [...known, ...(setup.file?.config.knownTokens ?? [])], 'with --known-token');
