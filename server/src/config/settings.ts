import * as v from 'valibot';
import { CODES } from '../lint/checks';
import { SEVERITIES } from '../lint/types';
import { boolean, oneOf, texts } from './schema';

export const code = v.picklist(
  CODES.map((each) => each.code),
  'a diagnostic code',
);

export const level = oneOf([...SEVERITIES, 'off']);

/** An editor sends whatever the user typed, so each faulty value gets its default, and the others still apply. */
const SETTINGS = v.object({
  severity: v.fallback(v.record(v.string(), v.fallback(v.optional(level), undefined)), {}),
  knownTokens: v.fallback(texts, []),
  inlayHints: v.fallback(boolean, true),
  readSite: v.fallback(boolean, true),
});

export type Settings = v.InferOutput<typeof SETTINGS>;

/** Reads the `robotsTxt` section. */
export const readSettings = (section: unknown): Settings =>
  v.parse(v.fallback(SETTINGS, v.parse(SETTINGS, {})), section);
