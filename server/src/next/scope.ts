import type { Node } from '@babel/types';
import type { Mutations } from './mutations';
import { keyOf, namesIn } from './syntax';
import { once, unknown, type Value } from './values';

/** The variables of one block. Each is worked out when it is first needed. */
export class Scope {
  private readonly variables = new Map<string, () => Value>();

  constructor(
    private readonly mutations: Mutations,
    private readonly parent?: Scope,
  ) {}

  inner(): Scope {
    return new Scope(this.mutations, this);
  }

  bind(pattern: Node, compute: () => Value): void {
    const value = once(compute);
    if (pattern.type === 'Identifier') return void this.variables.set(pattern.name, value);
    for (const name of namesIn(pattern)) this.variables.set(name, () => unknown(pattern));
    for (const part of pattern.type === 'ObjectPattern' ? pattern.properties : []) {
      if (part.type !== 'ObjectProperty') continue;
      this.bind(part.value, () => {
        const whole = value();
        const field = whole.kind === 'object' && whole.fields.get(keyOf(part.key, part.computed) ?? '');
        return field ? field.value() : unknown(part.value);
      });
    }
  }

  /** Absent for an import or a global. */
  find(name: string, node: Node): Value | undefined {
    if (this.mutations.reassigned.has(name)) return unknown(node);
    const value = this.variables.get(name)?.() ?? this.parent?.find(name, node);
    const isContainer = value?.kind === 'list' || value?.kind === 'object';
    return isContainer && this.mutations.changed.has(name) ? unknown(node) : value;
  }
}
