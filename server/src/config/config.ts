// robotstxt.config.json: what a project wants, for the editor and the command line alike.

import * as v from 'valibot';
import { crawlersOfPurpose, spelling, tokensOf } from '../crawlers/catalogue';
import { PURPOSES } from '../crawlers/crawler';
import type { Expectation } from '../engine/expectations';
import { pathOf } from '../engine/matching/url';
import { SEVERITIES } from '../lint/types';
import { type ExpectEntry } from '../protocol';
import { isName, WILDCARD } from '../syntax/tokens';
import { text, texts } from './schema';
import { code } from './settings';

const described = <S extends v.GenericSchema>(schema: S, description: string): v.OptionalSchema<S, undefined> =>
  v.optional(v.pipe(schema, v.description(description)) as unknown as S);

const choice = <const Choice extends string>(choices: readonly Choice[]): v.PicklistSchema<readonly Choice[], string> =>
  v.picklist(choices, `one of ${choices.join(', ')}`);

const token = v.pipe(
  text,
  v.check((name) => name === WILDCARD || isName(name), 'a crawler token, such as Googlebot'),
  v.examples(['Googlebot', 'bingbot', 'GPTBot', WILDCARD]),
);

const paths = v.array(
  v.pipe(
    text,
    v.regex(/^(\/|https?:\/\/)[^*#]*(\*|(?<!\$))$/, 'a path such as /cart, without $, and with * only at its end'),
  ),
  'an array of paths',
);

const ENTRY = v.pipe(
  v.strictObject({
    crawlers: described(v.array(token, 'an array of tokens'), 'Crawlers by token. * stands for those without a group.'),
    purposes: described(
      v.array(choice(Object.keys(PURPOSES)), 'an array of purposes'),
      'All crawlers of these purposes, also those that later versions add.',
    ),
    allowed: described(
      paths,
      'URLs that must be allowed for them. One that ends in * stands for every URL that starts so.',
    ),
    blocked: described(
      paths,
      'URLs that must be blocked for them. One that ends in * stands for every URL that starts so.',
    ),
    site: described(
      text,
      'Where several sites share this file: the folder of the one that it is for, such as apps/shop.',
    ),
  }),
  v.check(
    ({ crawlers = [], purposes = [] }) => crawlers.length + purposes.length > 0,
    'an entry with "crawlers" or "purposes"',
  ),
  v.check(
    ({ allowed = [], blocked = [] }) => allowed.length + blocked.length > 0,
    'an entry with "allowed" or "blocked"',
  ),
);

export const PRODUCTION = v.record(
  text,
  v.union([text, v.number(), v.boolean(), v.null()], 'a string, a number, true, false or null'),
  'an object',
);

export const CONFIG = v.strictObject({
  $schema: v.optional(text),
  site: described(
    v.strictObject({
      url: described(
        v.pipe(text, v.regex(/^https?:\/\/[^\s/]/, 'an address such as https://example.com')),
        'Where the site is served.',
      ),
      folder: described(text, 'The built site, from the folder of this file.'),
    }),
    'The site that robots.txt governs.',
  ),
  expect: described(
    v.array(ENTRY, 'an array of entries'),
    'Who must and must not crawl what. The editor and "robotstxt check" prove it.',
  ),
  production: described(
    PRODUCTION,
    'What the conditions of a template or script are on the live site, such as { "process.env.LAUNCHED": true }.',
  ),
  severity: described(v.record(code, choice([...SEVERITIES, 'off'])), 'The severity of diagnostics, by code.'),
  knownTokens: described(texts, 'Your own crawler tokens, which are never reported as unknown.'),
});

export type Config = v.InferOutput<typeof CONFIG>;

export function expectationsOf(entries: readonly ExpectEntry[]): Expectation[] {
  return entries.flatMap(({ crawlers = [], purposes = [], allowed = [], blocked = [] }) => {
    const tokens = [...new Set([...crawlers.map(spelling), ...tokensOf(purposes.flatMap(crawlersOfPurpose))])];
    const each = (some: readonly string[], isAllowed: boolean): Expectation[] =>
      some.map((path) => ({ tokens, path: pathOf(path), allowed: isAllowed }));
    return [...each(allowed, true), ...each(blocked, false)];
  });
}
