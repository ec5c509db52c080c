// Works out what an expression is, as far as the file's own text tells. None of it is ever run.

import type * as t from '@babel/types';
import { callMethod, FUNCTIONS, newSet, type Library } from './builtIns';
import { binary, joined, lookUp, unary } from './operators';
import type { Outside } from './outside';
import type { Scope } from './scope';
import { bare, isFunction, keyOf } from './syntax';
import {
  awaited,
  isFalsy,
  isNullish,
  isPlain,
  listOf,
  once,
  plain,
  spreadOf,
  unknown,
  type Field,
  type Value,
} from './values';

type Member = t.MemberExpression | t.OptionalMemberExpression;

const isMember = (node: t.Node): node is Member => node.type.endsWith('MemberExpression');

export abstract class Expressions {
  constructor(
    protected readonly outside: Outside,
    private readonly library: Library,
  ) {}

  protected abstract invoke(node: t.Function, args: readonly Value[], scope: Scope): Value;

  /** Absent where no more conditions are decided. */
  protected holds(test: t.Node, scope: Scope): boolean | undefined {
    const node = bare(test);
    const { decisions } = this.outside;
    const asked = decisions.asked;
    let holds: boolean | undefined;
    if (node.type === 'UnaryExpression' && node.operator === '!') {
      holds = this.holds(node.argument, scope);
      holds = holds === undefined ? holds : !holds;
    } else if (node.type === 'LogicalExpression' && node.operator !== '??') {
      holds = this.holds(node.left, scope);
      if (holds === (node.operator === '&&')) holds = this.holds(node.right, scope);
    } else holds = this.outside.isTruthy(this.valueOf(node, scope));
    if (holds !== undefined && decisions.asked > asked) decisions.note(this.outside.codeOf(node), holds);
    return holds;
  }

  protected valueOf(written: t.Node, scope: Scope): Value {
    const { outside } = this;
    outside.spend(1);
    const node = bare(written);
    switch (node.type) {
      case 'StringLiteral':
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return plain(node, node.value);
      case 'NullLiteral':
        return plain(node, null);
      case 'Identifier':
        return node.name === 'undefined' ? plain(node, undefined) : this.variable(node, scope);
      case 'MetaProperty':
        return unknown(node, { id: outside.codeOf(node), names: [outside.codeOf(node)] });
      case 'TemplateLiteral':
        return joined(
          outside,
          node,
          node.quasis.flatMap((quasi, at) => [
            plain(quasi, quasi.value.cooked),
            ...node.expressions.slice(at, at + 1).map((each) => this.valueOf(each, scope)),
          ]),
        );
      case 'TaggedTemplateExpression':
        return (
          this.fromLibrary(node, this.valueOf(node.tag, scope), () => [this.valueOf(node.quasi, scope)]) ??
          unknown(node)
        );
      case 'ArrayExpression':
        return this.list(node, scope);
      case 'ObjectExpression':
        return this.object(node, scope);
      case 'MemberExpression':
      case 'OptionalMemberExpression':
        return this.member(node, this.valueOf(node.object, scope), scope);
      case 'CallExpression':
      case 'OptionalCallExpression':
        return this.call(node, scope);
      case 'NewExpression': {
        const args = (): Value[] => node.arguments.map((each) => this.valueOf(each, scope));
        if (outside.codeOf(node.callee) === 'Set' && scope.isGlobal('Set')) return newSet(node, args()[0]);
        return this.fromLibrary(node, this.valueOf(node.callee, scope), args) ?? unknown(node);
      }
      case 'AwaitExpression':
        return awaited(this.valueOf(node.argument, scope));
      case 'BinaryExpression':
        return binary(outside, node, node.operator, this.valueOf(node.left, scope), this.valueOf(node.right, scope));
      case 'UnaryExpression':
        return unary(outside, node, node.operator, this.valueOf(node.argument, scope));
      case 'LogicalExpression':
        return this.logical(node, scope);
      case 'ConditionalExpression': {
        const holds = this.holds(node.test, scope);
        return holds === undefined ? unknown(node) : this.valueOf(holds ? node.consequent : node.alternate, scope);
      }
      default:
        if (!isFunction(node) || node.generator) return unknown(node);
        return { kind: 'function', node, call: (args) => this.invoke(node, args, scope.inner()) };
    }
  }

  /** An import is known by its exported name, or by that of its package where it is the default. */
  private fromLibrary(node: t.Node, callee: Value, args: () => Value[]): Value | undefined {
    const id = (callee.kind === 'unknown' && callee.identity.subject?.id) || '';
    const builtIn =
      this.library.get(id.replace(/:ImportDefaultSpecifier$/, '')) ??
      this.library.get(id.replace(/^(?![.$@~]).*:/, ''));
    return builtIn?.({ outside: this.outside, node, args: args() });
  }

  /** `filter(Boolean)` takes a built-in function as a value. */
  private variable(node: t.Identifier, scope: Scope): Value {
    const builtIn = scope.isGlobal(node.name) && FUNCTIONS.get(node.name);
    if (!builtIn) return scope.find(node.name, node);
    return { kind: 'function', node, call: (args) => builtIn({ outside: this.outside, node, args }) ?? unknown(node) };
  }

  private list(node: t.ArrayExpression, scope: Scope): Value {
    const items = node.elements.flatMap((element): readonly Value[] => {
      // Some methods skip a hole, and others don't.
      if (!element) return spreadOf(unknown(node));
      if (element.type !== 'SpreadElement')
        return [{ ...this.valueOf(element, scope), slot: { list: node, element }, outer: element }];
      const spread = spreadOf(this.valueOf(element.argument, scope));
      this.outside.spend(spread.length);
      return spread.map((item) => ({ ...item, outer: element }));
    });
    return listOf(node, items);
  }

  private object(node: t.ObjectExpression, scope: Scope): Value {
    const fields = new Map<string, Field>();
    let isOpen = false;
    for (const property of node.properties) {
      // A getter could change the other fields.
      const isField =
        property.type === 'ObjectProperty' || (property.type === 'ObjectMethod' && property.kind === 'method');
      const name = isField ? this.keyOf(property, scope) : undefined;
      if (isField && isPlain(name!) && name.value !== '__proto__') {
        const written =
          'value' in property ? property : ({ ...property, value: property } as unknown as t.ObjectProperty);
        fields.set(String(name.value), { property: written, value: once(() => this.valueOf(written.value, scope)) });
        continue;
      }
      const spread = property.type === 'SpreadElement' ? this.valueOf(property.argument, scope) : unknown(property);
      if (isFalsy(spread) || (isPlain(spread) && typeof spread.value !== 'string')) continue;
      if (spread.kind !== 'object' || spread.isOpen) {
        // It may replace any field above it.
        fields.clear();
        isOpen = true;
      }
      for (const [each, field] of spread.kind === 'object' ? spread.fields : []) fields.set(each, field);
      this.outside.spend(fields.size);
    }
    return { kind: 'object', node, fields, isOpen };
  }

  protected keyOf({ key, computed }: { key: t.Node; computed?: boolean }, scope: Scope): Value {
    this.outside.spend(1);
    const name = keyOf(key, computed === true);
    return name === undefined ? this.valueOf(key, scope) : plain(key, name);
  }

  private member(node: Member, whole: Value, scope: Scope): Value {
    if (node.type === 'OptionalMemberExpression' && isNullish(whole)) return plain(node, undefined);
    return lookUp(this.outside, node, whole, this.keyOf({ key: node.property, computed: node.computed }, scope));
  }

  private call(node: t.CallExpression | t.OptionalCallExpression, scope: Scope): Value {
    const { outside } = this;
    const callee = bare(node.callee);
    if (node.arguments.some(({ type }) => type === 'SpreadElement')) return unknown(node);
    const args = once(() => node.arguments.map((each) => this.valueOf(each, scope)));
    const name = callee.end! - callee.start! < 20 ? outside.codeOf(callee) : '';
    const builtIn = scope.isGlobal(name.split('.', 1)[0]!) && FUNCTIONS.get(name);
    if (builtIn) return builtIn({ outside, node, args: args() }) ?? unknown(node);

    const whole = this.valueOf(isMember(callee) ? callee.object : callee, scope);
    const method = isMember(callee) ? keyOf(callee.property, callee.computed) : undefined;
    const hasMethods = whole.kind !== 'object' && (whole.kind !== 'unknown' || whole.members || whole.shown);
    const result = method && hasMethods && callMethod({ outside, node, args: args() }, whole, method);
    if (result) return result;
    const target = isMember(callee) ? this.member(callee, whole, scope) : whole;
    if (target.kind === 'function') return target.call(args());
    if (node.type === 'OptionalCallExpression' && isNullish(target)) return plain(node, undefined);
    const known = this.fromLibrary(node, target, args);
    if (known) return known;
    // Other arguments could make branches that change nothing.
    const areSimple = node.arguments.every((each) => /^(Identifier|(String|Numeric|Boolean)Literal)$/.test(each.type));
    const fallback = method && whole.kind === 'unknown' ? whole.fallback : undefined;
    return { ...(areSimple ? outside.called(node, target, args()) : unknown(node)), fallback };
  }

  private logical(node: t.LogicalExpression, scope: Scope): Value {
    const { outside } = this;
    const left = this.valueOf(node.left, scope);
    const right = once(() => this.valueOf(node.right, scope));
    if (left.kind !== 'unknown') {
      const givesWay = node.operator === '??' ? isNullish(left) : isFalsy(left) === (node.operator === '||');
      return givesWay ? right() : left;
    }
    const written = bare(node.right);
    const fallback = written.type === 'StringLiteral' ? written.value : undefined;
    if (node.operator === '??') return left.isBoolean ? left : { ...unknown(node), fallback };
    // `process.env.URL || 'http://localhost'` is a default, and makes no branch until it is a condition.
    if (node.operator === '||' && !left.isBoolean && !left.isFalsy)
      return {
        ...unknown(node),
        fallback,
        test: () => {
          const holds = outside.isTruthy(left);
          return holds === false ? outside.isTruthy(right()) : holds;
        },
      };
    const asked = outside.decisions.asked;
    const holds = outside.isTruthy(left);
    if (holds === undefined) return unknown(node);
    if (outside.decisions.asked > asked) outside.decisions.note(outside.codeOf(bare(node.left)), holds);
    if (holds === (node.operator === '&&')) return right();
    return left.isBoolean ? plain(node, holds) : { ...unknown(node), isFalsy: true };
  }
}
