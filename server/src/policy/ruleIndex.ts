import type { Budget } from './budget';
import { matches, matchesAfterPrefix, type Rule } from './rule';
import { Trie } from './trie';

/** How many wildcard rules may share a prefix before they are filed under a later part. */
const CROWD = 12;

/** Long keys would make a scan quadratic and tell little more. */
const LONGEST_PART_KEY = 48;

const partKey = (part: string): string => part.slice(0, LONGEST_PART_KEY);

/** Finds the matching rules without trying them all: by prefix, or by the rarest text after a wildcard. */
export class RuleIndex {
  private readonly byPrefix = new Trie<Rule>();
  private byPart: Trie<Rule> | undefined;

  constructor(rules: readonly Rule[]) {
    const crowded: Rule[] = [];
    for (const rule of rules) {
      const neighbours = this.byPrefix.valuesFor(rule.prefix);
      if (rule.parts.length > 0 && neighbours.length >= CROWD) crowded.push(rule);
      else addUnlessRepeated(neighbours, rule);
    }
    if (crowded.length > 0) this.fileByRarestPart(crowded);
  }

  private fileByRarestPart(rules: readonly Rule[]): void {
    const uses = new Map<string, number>();
    for (const rule of rules) {
      for (const part of rule.parts) uses.set(part, (uses.get(part) ?? 0) + 1);
    }
    const byPart = (this.byPart = new Trie());
    for (const rule of rules) {
      const rarest = rule.parts.reduce((a, b) => (uses.get(b)! < uses.get(a)! ? b : a));
      addUnlessRepeated(byPart.valuesFor(partKey(rarest)), rule);
    }
  }

  /** Adds the rules that match to `matched`. */
  collect(subject: string, matched: Rule[], budget?: Budget): void {
    const lists: Rule[][] = [];
    let tried = 1;
    this.byPrefix.collect(subject, 0, lists);
    for (const list of lists) {
      tried += list.length;
      for (const rule of list) if (matchesAfterPrefix(rule, subject)) matched.push(rule);
    }
    if (this.byPart) {
      const partLists: Rule[][] = [];
      for (let offset = 0; offset < subject.length; offset++) this.byPart.collect(subject, offset, partLists);
      for (const list of partLists.length > 1 ? new Set(partLists) : partLists) {
        tried += list.length;
        for (const rule of list) if (matches(rule, subject)) matched.push(rule);
      }
    }
    budget?.spend(tried * (1 + (subject.length >> 7)));
  }
}

/** Thousands of copies of one rule would otherwise all be tried for every URL. */
function addUnlessRepeated(list: Rule[], rule: Rule): void {
  for (let index = 0; index < list.length && index <= CROWD; index++) {
    const other = list[index]!;
    if (other.rank === rule.rank && other.anchored === rule.anchored && other.line.value === rule.line.value) return;
  }
  list.push(rule);
}
