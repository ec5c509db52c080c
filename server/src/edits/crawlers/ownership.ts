import type { Analysis } from '../../engine/analysis';
import type { Group } from '../../engine/groups';
import type { Line } from '../../syntax/line';
import { isJoined } from '../../syntax/slips';
import { isTokenList, namedToken } from '../../syntax/tokens';

/** Whether the line is about this crawler alone. `X/1.0` is; `X2bot` and `X, Y` reach X too, but are not its to change. */
export function isLineOf(line: Line, token: string): boolean {
  return namedToken(line.value).toLowerCase() === token.toLowerCase() && !isTokenList(line.value) && !isJoined(line);
}

export const isLineOfAny = (line: Line, tokens: readonly string[]): boolean =>
  tokens.some((token) => isLineOf(line, token));

export interface Holdings {
  /** The groups with a line of its own. */
  readonly groups: readonly Group[];
  /** The first of them that names nobody else. */
  readonly home: Group | undefined;
}

export function holdingsOf(analysis: Analysis, token: string): Holdings {
  const named = analysis.standard.named(token);
  const own = new Set(named?.agents.filter((line) => isLineOf(line, token)));
  const groups = named?.groups.filter((group) => group.agents.some((line) => own.has(line))) ?? [];
  return { groups, home: groups.find((group) => group.agents.every((line) => own.has(line))) };
}
