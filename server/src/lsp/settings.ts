import { SEVERITIES, type Severity } from '../rules/check';

export interface Settings {
  readonly severities: ReadonlyMap<string, Severity | 'off'>;
  readonly knownTokens: readonly string[];
  readonly inlayHints: boolean;
}

export const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value !== null ? { ...value } : {};

/** Reads the `robotsTxt` section. Anything missing or malformed gets its default. */
export function readSettings(section: unknown): Settings {
  const { severity, knownTokens, inlayHints } = fieldsOf(section);
  const severities = new Map<string, Severity | 'off'>();
  for (const [code, value] of Object.entries(fieldsOf(severity))) {
    const level = [...SEVERITIES, 'off' as const].find((each) => each === value);
    if (level) severities.set(code, level);
  }
  return {
    severities,
    knownTokens: Array.isArray(knownTokens)
      ? knownTokens.filter((token): token is string => typeof token === 'string')
      : [],
    inlayHints: inlayHints !== false,
  };
}
