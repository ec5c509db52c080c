import { oneOf, text } from '../config/schema';
import { crawlersOfPurpose, tokensOf } from '../crawlers/catalogue';
import { PURPOSES } from '../crawlers/crawler';
import { readNames } from '../crawlers/typedNames';
import { type Setup } from '../project/sites';
import { repeated } from './command';

export const KNOWN_TOKEN = repeated('TOKEN', 'A crawler of your own, whose name is like a documented one', text);

/** The tokens in a command's arguments. Those that the input's configuration knows count as `known` too. */
export const tokensIn = (setup: Setup, typed: readonly string[], known: readonly string[]): string[] =>
  readNames(typed, [...known, ...(setup.file?.config.knownTokens ?? [])], 'with --known-token');

export const PURPOSE = repeated(
  'NAME',
  `All crawlers of a purpose: ${Object.keys(PURPOSES).join(', ')}`,
  oneOf(Object.keys(PURPOSES)),
);

export const withPurposes = (tokens: readonly string[], purposes: readonly string[]): string[] => [
  ...new Set([...tokens, ...tokensOf(purposes.flatMap(crawlersOfPurpose))]),
];
