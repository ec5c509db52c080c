// Writes what the user has confirmed into the configuration. The rest of its text stays as it is.

import { applyEdits, modify } from 'jsonc-parser';
import type { Expectation } from '../engine/expectations';
import { clipped, listed } from '../english';
import { CONFIG_FILE, type ExpectEntry, type Recorded } from '../protocol';
import type { Production } from '../sources/conditions';
import { WILDCARD } from '../syntax/tokens';
import { UserError } from '../userError';
import { expectationsOf, type Config } from './config';
import { parseConfig } from './configFile';

type Setter = (path: (string | number)[], value: unknown, isInsertion?: boolean) => void;

async function edited(typed: string, edit: (config: Config, set: Setter) => void): Promise<string> {
  const config = typed.trim() === '' ? {} : await parseConfig(typed);
  const [, bom = '', body = ''] = /^(\uFEFF?)(.*)$/s.exec(typed)!;
  const indent = /^[ \t]+(?=")/m.exec(body)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: indent[0] === ' ',
    tabSize: indent.length,
    eol: body.includes('\r\n') ? '\r\n' : '\n',
  };
  let text = body.trim() === '' ? '{}\n' : body;
  edit(config, (path, value, isArrayInsertion) => {
    text = applyEdits(text, modify(text, path, value, { formattingOptions, isArrayInsertion }));
  });
  await parseConfig(text);
  return bom + text;
}

export async function addProduction(typed: string, entries: Production): Promise<Recorded> {
  const text = await edited(typed, (_, set) => {
    for (const [name, value] of Object.entries(entries)) set(['production', name], value);
  });
  return { text, replaced: [] };
}

const VERDICTS = ['allowed', 'blocked'] as const;

const keyOf = ({ crawlers = [], purposes = [], site = '' }: ExpectEntry): string =>
  [crawlers, purposes, [site]]
    .map((names) =>
      names
        .map((name) => name.toLowerCase())
        .sort()
        .join(),
    )
    .join(' ');

const covers = (wide: string, path: string): boolean =>
  wide === path || (wide.endsWith('*') && path.startsWith(wide.slice(0, -1)));

const inWords = ({ path, allowed }: Expectation, tokens: readonly string[]): string =>
  `${clipped(path)} to be ${allowed ? 'allowed' : 'blocked'} for ${listed(tokens.map((token) => (token === WILDCARD ? 'all other crawlers (*)' : token)))}`;

/**
 * What is left of an entry once the new wishes have taken the place of their opposites. Throws where part of an old
 * wish would have to stay, which no entry can say.
 */
function without(
  old: ExpectEntry,
  wishes: readonly Expectation[],
  isShared: boolean,
  replaced: string[],
): ExpectEntry[] {
  const narrowed: ExpectEntry[] = [];
  let rest = old;
  for (const verdict of VERDICTS) {
    for (const written of old[verdict] ?? []) {
      const [known] = expectationsOf([{ crawlers: old.crawlers, purposes: old.purposes, [verdict]: [written] }]) as [
        Expectation,
      ];
      const opposed = wishes.filter(
        ({ allowed, path }) => allowed !== known.allowed && (covers(path, known.path) || covers(known.path, path)),
      );
      const isOpposed = (token: string): boolean =>
        opposed.some(({ tokens }) => tokens.some((each) => each.toLowerCase() === token.toLowerCase()));
      const tokens = known.tokens.filter(isOpposed);
      if (tokens.length === 0) continue;
      if (isShared || !opposed.some(({ path }) => covers(path, known.path)))
        throw new UserError(
          `${CONFIG_FILE} expects ${inWords(known, tokens)}${isShared ? ', on every site' : ''}. Change that entry first.`,
        );
      replaced.push(inWords(known, tokens));
      const paths = rest[verdict]!.filter((path) => path !== written);
      rest = { ...rest, [verdict]: paths.length > 0 ? paths : undefined };
      const crawlers = known.tokens.filter((token) => !isOpposed(token));
      if (crawlers.length > 0) narrowed.push({ crawlers, [verdict]: [written], site: old.site });
    }
  }
  return [...((rest.allowed ?? rest.blocked) ? [rest] : []), ...narrowed];
}

/**
 * `appliesHere` tells the entries that hold for the new one's site. `dropped` are wishes that the user has just given
 * up, though the new entry doesn't say the opposite.
 */
export async function addExpectation(
  typed: string,
  entry: ExpectEntry,
  appliesHere: (entry: ExpectEntry) => boolean = () => true,
  dropped?: ExpectEntry,
): Promise<Recorded> {
  const replaced: string[] = [];
  const opposites = expectationsOf(dropped ? [dropped] : []).map((wish) => ({ ...wish, allowed: !wish.allowed }));
  const wishes = [...expectationsOf([entry]), ...opposites];
  const cleared = await edited(typed, ({ expect = [] }, set) => {
    for (const [at, old] of [...expect.entries()].reverse()) {
      const entries = appliesHere(old) ? without(old, wishes, entry.site !== undefined && !old.site, replaced) : [old];
      if (entries[0] === old) continue;
      set(['expect', at], entries[0]);
      for (const more of entries.slice(1)) set(['expect', at + 1], more, true);
    }
  });
  const text = await edited(cleared, ({ expect = [] }, set) => {
    const at = expect.findIndex((each) => keyOf(each) === keyOf(entry));
    if (at < 0) return set(['expect', -1], entry);
    for (const verdict of VERDICTS) {
      const paths = expect[at]![verdict] ?? [];
      const added = (entry[verdict] ?? []).filter((path) => !paths.includes(path));
      if (added.length > 0) set(['expect', at, verdict], [...paths, ...added]);
    }
  });
  return { text, replaced };
}
