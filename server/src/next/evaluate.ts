// Works out what a source returns, as far as its own text tells. None of it is ever run.

import type * as t from '@babel/types';
import type { Budget } from '../engine/budgets';
import { UserError } from '../userError';
import type { Decisions } from './decisions';
import type { Scope } from './scope';
import { bare, codeOf, isFunction, keyOf, walk } from './syntax';
import { labelOf, once, plain, shown, spreadOf, unknown, type Field, type Question, type Value } from './values';

/** The branch throws, and so writes nothing. */
export class Throws extends Error {}

function holdsStatement(statement: t.Node, type: t.Statement['type']): boolean {
  let found = false;
  walk(statement, (node) => {
    found ||= node.type === type;
    return !found && !isFunction(node);
  });
  return found;
}

export class Evaluator {
  constructor(
    private readonly text: string,
    private readonly decisions: Decisions,
    private readonly budget: Budget,
  ) {}

  /** Absent where there is none. */
  defaultExport({ body }: t.Program, scope: Scope): Value | undefined {
    const inner = (statement: t.Node): t.Node => ('declaration' in statement && statement.declaration) || statement;
    this.declare(body.map(inner), scope);
    for (const statement of body) {
      if (statement.type === 'ExportDefaultDeclaration') return this.valueOf(statement.declaration, scope);
      for (const each of statement.type === 'ExportNamedDeclaration' ? statement.specifiers : [])
        if (each.type === 'ExportSpecifier' && keyOf(each.exported, false) === 'default')
          return this.valueOf(each.local, scope);
    }
    return undefined;
  }

  private spend(steps: number): void {
    if (!this.budget.spend(steps)) throw new UserError('It takes too many steps to work out.');
  }

  private declare(statements: readonly t.Node[], scope: Scope): void {
    this.spend(statements.length);
    for (const statement of statements) {
      if (statement.type === 'FunctionDeclaration' && statement.id)
        scope.bind(statement.id, () => this.valueOf(statement, scope));
      for (const { id, init } of statement.type === 'VariableDeclaration' ? statement.declarations : [])
        scope.bind(id, () => (init ? this.valueOf(init, scope) : unknown(id)));
    }
  }

  /** What the statement returns, if it does. What else it may do is left to `findMutations`. */
  private run(statement: t.Node, scope: Scope): Value | undefined {
    if (statement.type === 'ThrowStatement') throw new Throws();
    if (statement.type === 'ReturnStatement')
      return statement.argument ? this.valueOf(statement.argument, scope) : plain(statement, undefined);
    if (statement.type === 'BlockStatement') {
      const inner = scope.inner();
      this.declare(statement.body, inner);
      for (const each of statement.body) {
        const result = this.run(each, inner);
        if (result) return result;
      }
      return undefined;
    }
    if (statement.type === 'VariableDeclaration' || !holdsStatement(statement, 'ReturnStatement')) return undefined;
    if (statement.type === 'IfStatement') {
      const holds = this.holds(statement.test, scope);
      const chosen = holds ? statement.consequent : statement.alternate;
      return holds === undefined ? unknown(statement) : chosen ? this.run(chosen, scope) : undefined;
    }
    if (statement.type === 'SwitchStatement') return this.runSwitch(statement, scope);
    if (statement.type !== 'TryStatement' || !statement.handler || statement.finalizer) return unknown(statement);
    const written = `the try on line ${statement.loc!.start.line} succeeds`;
    const succeeds = this.decisions.ask({ subject: written, isNegated: false }, written);
    if (succeeds === undefined) return unknown(statement);
    return this.run(succeeds ? statement.block : statement.handler.body, scope);
  }

  private runSwitch(statement: t.SwitchStatement, scope: Scope): Value | undefined {
    const { cases, discriminant } = statement;
    const subject = this.valueOf(discriminant, scope);
    let first = cases.findIndex(({ test }) => !test);
    for (const [at, { test }] of cases.entries()) {
      if (!test) continue;
      const equality = this.equality(statement, subject, this.valueOf(test, scope), '===');
      const holds = this.isTruthy(equality, `${labelOf(this.text, discriminant)} === ${labelOf(this.text, test)}`);
      if (holds === undefined) return unknown(statement);
      if (!holds) continue;
      first = at;
      break;
    }
    const body = first < 0 ? [] : cases.slice(first).flatMap(({ consequent }) => consequent);
    const inner = scope.inner();
    this.declare(body, inner);
    for (const each of body) {
      // Where a `break` leads is not followed.
      const result = holdsStatement(each, 'BreakStatement') ? unknown(each) : this.run(each, inner);
      if (result) return result;
    }
    return undefined;
  }

  private holds(test: t.Node, scope: Scope): boolean | undefined {
    const node = bare(test);
    if (node.type === 'UnaryExpression' && node.operator === '!') {
      const inner = this.holds(node.argument, scope);
      return inner === undefined ? inner : !inner;
    }
    if (node.type === 'LogicalExpression' && node.operator !== '??') {
      const left = this.holds(node.left, scope);
      return left === (node.operator === '&&') ? this.holds(node.right, scope) : left;
    }
    return this.isTruthy(this.valueOf(node, scope), labelOf(this.text, node));
  }

  private isTruthy(value: Value, written: string): boolean | undefined {
    if (value.kind !== 'unknown') return value.kind !== 'plain' || Boolean(value.value);
    return this.decisions.ask(this.questionOf(value), written);
  }

  private questionOf(value: Value): Question {
    return (value.kind === 'unknown' && value.question) || { subject: codeOf(this.text, value.node), isNegated: false };
  }

  private valueOf(written: t.Node, scope: Scope): Value {
    this.spend(1);
    const node = bare(written);
    switch (node.type) {
      case 'StringLiteral':
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return plain(node, node.value);
      case 'NullLiteral':
        return plain(node, null);
      case 'Identifier':
        return node.name === 'undefined' ? plain(node, undefined) : (scope.find(node.name, node) ?? unknown(node));
      case 'TemplateLiteral':
        return this.joined(
          node,
          node.quasis.flatMap(({ value }, at) => [
            plain(node, value.cooked),
            ...node.expressions.slice(at, at + 1).map((each) => this.valueOf(each, scope)),
          ]),
        );
      case 'ArrayExpression':
        return this.list(node, scope);
      case 'ObjectExpression':
        return this.object(node, scope);
      case 'MemberExpression':
        return this.member(node, scope);
      case 'CallExpression':
        return this.call(node, scope);
      case 'BinaryExpression':
        return this.binary(node, this.valueOf(node.left, scope), this.valueOf(node.right, scope));
      case 'LogicalExpression':
        return this.logical(node, scope);
      case 'UnaryExpression':
        return node.operator === '!' ? this.negated(node, this.valueOf(node.argument, scope)) : unknown(node);
      case 'ConditionalExpression': {
        const holds = this.holds(node.test, scope);
        return holds === undefined ? unknown(node) : this.valueOf(holds ? node.consequent : node.alternate, scope);
      }
      default:
        if (!isFunction(node) || node.generator) return unknown(node);
        return { kind: 'function', node, call: (args) => this.invoke(node, args, scope.inner()) };
    }
  }

  private invoke(node: t.Function, args: readonly Value[], scope: Scope): Value {
    node.params.forEach((parameter, at) => {
      const given = args[at];
      const isLeftOut = !given || (given.kind === 'plain' && given.value === undefined);
      if (parameter.type !== 'AssignmentPattern') scope.bind(parameter, () => given ?? plain(parameter, undefined));
      else scope.bind(parameter.left, () => (isLeftOut ? this.valueOf(parameter.right, scope) : given));
    });
    if (node.body.type !== 'BlockStatement') return this.valueOf(node.body, scope);
    return this.run(node.body, scope) ?? plain(node, undefined);
  }

  private joined(node: t.Node, parts: readonly Value[]): Value {
    const text = parts.map((part) => shown(this.text, part)).join('');
    this.spend(text.length);
    return parts.every(({ kind }) => kind === 'plain') ? plain(node, text) : { ...unknown(node), shown: text };
  }

  private list(node: t.ArrayExpression, scope: Scope): Value {
    const items = node.elements.flatMap((element): Value[] => {
      if (!element) return [plain(node, undefined)];
      if (element.type !== 'SpreadElement')
        return [{ ...this.valueOf(element, scope), slot: { list: node, element }, outer: element }];
      const spread = spreadOf(this.valueOf(element.argument, scope));
      this.spend(spread.length);
      return spread.map((item) => ({ ...item, outer: element }));
    });
    return { kind: 'list', node, items };
  }

  private object(node: t.ObjectExpression, scope: Scope): Value {
    const fields = new Map<string, Field>();
    let isOpen = false;
    for (const property of node.properties) {
      this.spend(1);
      const name = property.type === 'ObjectProperty' ? keyOf(property.key, property.computed) : undefined;
      if (property.type === 'ObjectProperty' && name !== undefined) {
        fields.set(name, { property, value: once(() => this.valueOf(property.value, scope)) });
        continue;
      }
      const spread = property.type === 'SpreadElement' ? this.valueOf(property.argument, scope) : unknown(property);
      if (spread.kind === 'plain') continue;
      if (spread.kind !== 'object' || spread.isOpen) {
        // It may replace any field above it.
        fields.clear();
        isOpen = true;
      }
      for (const [each, field] of spread.kind === 'object' ? spread.fields : []) fields.set(each, field);
    }
    return { kind: 'object', node, fields, isOpen };
  }

  private member(node: t.MemberExpression, scope: Scope): Value {
    const [whole, name] = [this.valueOf(node.object, scope), keyOf(node.property, node.computed)];
    if (whole.kind !== 'object' || name === undefined) return unknown(node);
    return whole.fields.get(name)?.value() ?? (whole.isOpen ? unknown(node) : plain(node, undefined));
  }

  private call(node: t.CallExpression, scope: Scope): Value {
    const { callee } = node;
    if (node.arguments.some(({ type }) => type === 'SpreadElement')) return unknown(node);
    const args = (): Value[] => node.arguments.map((each) => this.valueOf(each, scope));
    if (callee.type !== 'MemberExpression') {
      const target = this.valueOf(callee, scope);
      return target.kind === 'function' ? target.call(args()) : unknown(node);
    }
    const method = keyOf(callee.property, callee.computed) ?? '';
    if (/^(Object\.freeze|Promise\.resolve)$/.test(codeOf(this.text, callee))) return args()[0] ?? unknown(node);
    const list = ['map', 'flatMap', 'concat'].includes(method) ? this.valueOf(callee.object, scope) : undefined;
    if (list?.kind !== 'list') return unknown(node);
    const flat = (value: Value): readonly Value[] =>
      value.kind === 'list' || value.kind === 'unknown' ? spreadOf(value) : [value];
    const given = args();
    const [mapper] = given;
    const isCounted = list.items.every(({ kind }) => kind !== 'unknown');
    const mapped = (item: Value, at: number): readonly Value[] => {
      if (mapper?.kind !== 'function' || (item.kind === 'unknown' && item.isSpread)) return spreadOf(unknown(node));
      const result = mapper.call([item, isCounted ? plain(node, at) : unknown(node), list]);
      return method === 'map' ? [result] : flat(result);
    };
    const items = method === 'concat' ? [...list.items, ...given.flatMap(flat)] : list.items.flatMap(mapped);
    this.spend(items.length);
    return { kind: 'list', node, items };
  }

  private binary(node: t.BinaryExpression, left: Value, right: Value): Value {
    const isText = (value: Value): boolean =>
      value.kind === 'plain' ? typeof value.value === 'string' : value.kind === 'unknown' && value.shown !== undefined;
    if (node.operator === '+') return isText(left) || isText(right) ? this.joined(node, [left, right]) : unknown(node);
    return /^[=!]==?$/.test(node.operator) ? this.equality(node, left, right, node.operator) : unknown(node);
  }

  private equality(node: t.Node, left: Value, right: Value, operator: string): Value {
    const isNegated = operator.startsWith('!');
    const [known, other] = right.kind === 'plain' ? [right, left] : [left, right];
    if (known.kind !== 'plain') return unknown(node);
    if (other.kind === 'plain' && (operator.length === 3 || typeof known.value === typeof other.value))
      return plain(node, (known.value === other.value) !== isNegated);
    const question = { subject: codeOf(this.text, other.node), equals: String(known.value), isNegated };
    return { ...unknown(node), question };
  }

  private logical(node: t.LogicalExpression, scope: Scope): Value {
    const left = this.valueOf(node.left, scope);
    if (node.operator === '&&') {
      const holds = this.isTruthy(left, labelOf(this.text, node.left));
      if (holds === undefined) return unknown(node);
      return holds ? this.valueOf(node.right, scope) : left.kind === 'unknown' ? plain(node, false) : left;
    }
    // `process.env.URL || 'http://localhost'` is a default, and no branch of its own.
    if (left.kind === 'unknown') return unknown(node);
    const givesWay = left.kind === 'plain' && (node.operator === '||' ? !left.value : (left.value ?? null) === null);
    return givesWay ? this.valueOf(node.right, scope) : left;
  }

  private negated(node: t.Node, value: Value): Value {
    if (value.kind !== 'unknown') return plain(node, value.kind === 'plain' && !value.value);
    const question = this.questionOf(value);
    return { ...unknown(node), question: { ...question, isNegated: !question.isNegated } };
  }
}
