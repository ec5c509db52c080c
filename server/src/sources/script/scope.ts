import type { Node } from '@babel/types';
import type { Mutations } from './mutations';
import type { Outside } from './outside';
import { isPlain, once, unknown, type Value } from './values';

/** Variables of the environment are text, which nothing can change in place. */
const ENVIRONMENT = /^(process|import\.meta)(\.env(\.|$)|$)/;

/** The variables of one block. Each is worked out when it is first needed. */
export class Scope {
  private readonly variables = new Map<string, () => Value>();

  constructor(
    private readonly mutations: Mutations,
    private readonly outside: Outside,
    private readonly parent?: Scope,
  ) {}

  inner(): Scope {
    return new Scope(this.mutations, this.outside, this);
  }

  /** The configuration can call a value by the name of a constant, but not by that of a parameter. */
  set(name: string, compute: () => Value, isParameter = false): void {
    const named = (value: Value): Value =>
      value.kind === 'unknown' && !isParameter
        ? { ...value, aliases: [...(value.aliases ?? []).slice(0, 1), name] }
        : value;
    this.variables.set(
      name,
      once(() => named(compute())),
    );
  }

  /** Whether the name is still JavaScript's own. */
  isGlobal(name: string): boolean {
    return !this.compute(name) && !this.mutations.assigned.has(name);
  }

  find(name: string, node: Node): Value {
    const { reassigned, assigned, changed, itemsChanged } = this.mutations;
    if (reassigned.has(name) || name === 'arguments') return unknown(node);
    const value = this.compute(name)?.() ?? unknown(node, { id: name, names: [name] });
    if (value.kind === 'list' && !changed.has(name) && value.items.every(isPlain)) return value;
    if (isPlain(value) || value.kind === 'function' || !(changed.has(name) || itemsChanged.has(name))) return value;
    if (value.kind !== 'unknown' || value.members || value.awaited) return unknown(node);
    if (value.isBoolean || value.shown !== undefined || value.body) return value;
    const { id, names } = this.outside.subjectOf(value);
    return ENVIRONMENT.test(id) && !assigned.has(name)
      ? value
      : { ...unknown(value.node, this.outside.fresh(names)), fallback: value.fallback };
  }

  private compute(name: string): (() => Value) | undefined {
    return this.variables.get(name) ?? this.parent?.compute(name);
  }
}
