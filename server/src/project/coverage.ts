// Keeps count of what the expectations of a check were proved on. One that was proved on nothing fails.

import { expectationsOf } from '../config/config';
import type { ConfigFile } from '../config/configFile';
import { parentOf } from '../inputs/host';
import type { Surroundings } from '../inputs/site/site';
import { EXPECTATION_FAILED, failuresOf } from '../lint/checks/meaning/expectations';
import type { LintOptions } from '../lint/run';
import type { Finding } from '../lint/types';
import type { ExpectEntry } from '../protocol';
import { productionBranches, type Source } from '../sources/source';
import { isDeployed, type Setup } from './sites';

/** How many expectations are turned off, or fail under a comment that disables the error. */
export function disabledIn(
  source: Source,
  { expectations = [], severities }: LintOptions,
  findings: readonly Finding[],
): number {
  const shown = new Set(
    findings.flatMap(({ code, details }) => (code === EXPECTATION_FAILED && details.expectation) || []),
  );
  const isOff = severities?.[EXPECTATION_FAILED] === 'off';
  const branches = productionBranches(source);
  return expectations.filter(
    (each) => isOff || (!shown.has(each) && branches.some(({ analysis }) => failuresOf(analysis, each).length > 0)),
  ).length;
}

export class Coverage {
  private readonly proved = new Set<string>();
  private readonly roots = new Set<string | undefined>();

  /** Whether some served file of this one's site has been checked. */
  covers({ root }: Setup): boolean {
    return this.roots.has(root);
  }

  add(path: string, { file, entries, root }: Setup, surroundings: Surroundings | undefined): void {
    if (
      !file ||
      !isDeployed(path, parentOf(file.path)) ||
      surroundings?.notServed ||
      (surroundings?.rival && !surroundings.rival.isLoser)
    )
      return;
    if (surroundings?.built?.isCurrent && surroundings.built.text === undefined) return;
    this.roots.add(root);
    for (const entry of entries) this.proved.add(keyOf(file, entry));
  }

  /** Why the configuration fails, if it does. */
  gapIn(file: ConfigFile): { message: string; count: number } | undefined {
    const entries = (file.config.expect ?? []).filter((entry) => !this.proved.has(keyOf(file, entry)));
    if (entries.length === 0) return undefined;
    const { site } = entries[0]!;
    return {
      count: expectationsOf(entries).length,
      message: `No robots.txt that is served was found${site ? ` in ${site}` : ''}, so these expectations were proved on nothing. Restore the file, or check the built site too.`,
    };
  }
}

const keyOf = ({ path }: ConfigFile, { site }: ExpectEntry): string => `${path}\n${site}`;
