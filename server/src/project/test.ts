// Tests URLs against every branch that may be live.

import type { Reading } from '../engine/readings';
import { clipped } from '../english';
import { CONFIG_FILE, type TestResult } from '../protocol';
import { testUrls } from '../reports/urlTest';
import { entriesFor } from '../sources/conditions';
import { productionBranches, type Source } from '../sources/source';
import { UserError } from '../userError';

/** Throws a `UserError` where they don't agree. */
export function testInProduction(
  source: Source,
  agent: string,
  urls: readonly string[],
  reading?: Reading,
): TestResult {
  const [first, ...others] = productionBranches(source);
  const test = testUrls(first!.analysis, agent, urls, reading);
  for (const other of others) {
    const { results } = testUrls(other.analysis, agent, urls, reading);
    const split = test.results.find(({ allowed }, at) => allowed !== results[at]!.allowed);
    if (!split) continue;
    const [open, closed] = split.allowed ? [first!, other] : [other, first!];
    throw new UserError(
      `${clipped(split.url, 100)} is allowed for ${clipped(agent)} ${open.label}, and blocked ${closed.label}. Say which is live in ${CONFIG_FILE}, such as "production": ${JSON.stringify(entriesFor(first!.liveWays[0]!))}.`,
    );
  }
  return test;
}
