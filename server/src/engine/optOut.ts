// The shared token against AI training gives way to a group for ClaudeBot or Google-Extended.

import { TRAINING_TOKEN } from '../crawlers/training';
import type { Meaning } from './analysis';
import { Budget } from './budgets';
import { staysWithinEither } from './compare/difference';
import type { RuleSet } from './matching/ruleSet';

export const OVERRIDERS = TRAINING_TOKEN.overriddenBy!;

/** The shared token's rules, as the operator of this crawler reads them. */
export const optOutFor = (meaning: Meaning, token: string): RuleSet =>
  meaning.readBy(token).rulesFor(TRAINING_TOKEN.token);

/** The crawler's own rules, where they take the place of the shared token's. */
export function overridingRules(meaning: Meaning, token: string): RuleSet | undefined {
  const interpretation = meaning.readBy(token);
  return interpretation.named(token) && interpretation.rulesFor(token);
}

/** Whether the shared token speaks for this crawler's operator, since the crawler has no group to come before it. */
export const followsOptOut = (meaning: Meaning, token: string): boolean =>
  OVERRIDERS.includes(token) && !overridingRules(meaning, token) && optOutFor(meaning, token).blocks !== 'nothing';

/** The crawlers whose group may, after a change, open to training what the opt-out had kept from them. */
export function newOverriders(before: Meaning, after: Meaning): string[] {
  if (!after.standard.named(TRAINING_TOKEN.token) || !before.standard.named(TRAINING_TOKEN.token)) return [];
  return OVERRIDERS.filter((token) => {
    const own = overridingRules(after, token);
    const was = overridingRules(before, token) ?? optOutFor(before, token);
    return own && staysWithinEither(own, optOutFor(after, token), was, new Budget('proof')) !== 'proved';
  });
}
