import type { Budget } from './budgets';

/** The answer to a claim about all URLs. Only `proved` may be acted on, and `unknown` is never shown as either. */
export type Proof = 'proved' | 'disproved' | 'unknown';

export const proofOf = (holds: boolean): Proof => (holds ? 'proved' : 'disproved');

/** Finding no counterexample proves a claim only if the search came to its end. */
export function unlessFound(counterexamples: Iterator<unknown>, budget: Budget): Proof {
  if (!counterexamples.next().done) return 'disproved';
  return budget.exhausted ? 'unknown' : 'proved';
}

/** Stops at the first item for which the claim is disproved. */
export function forAll<Item>(items: Iterable<Item>, prove: (item: Item) => Proof): Proof {
  let result: Proof = 'proved';
  for (const item of items) {
    const proof = prove(item);
    if (proof === 'disproved') return proof;
    if (proof === 'unknown') result = proof;
  }
  return result;
}
