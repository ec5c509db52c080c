// Works out what a module exports and what its functions return. What else a statement does is left to `findMutations`.

import type * as t from '@babel/types';
import { Expressions } from './expressions';
import { lookUp } from './operators';
import type { Scope } from './scope';
import { commonJsExport, isFunction, keyOf, namesIn, walk } from './syntax';
import { isPlain, once, plain, promiseOf, unknown, type Value } from './values';

/** The run throws, and so writes nothing. */
export class Throws extends Error {}

function holdsStatement(statement: t.Node, type: t.Statement['type']): boolean {
  let found = false;
  walk(statement, (node) => {
    found ||= node.type === type;
    return !found && !isFunction(node);
  });
  return found;
}

export class Evaluator extends Expressions {
  /** Gives each export by its name, or nothing where there is none. */
  exportsOf({ body }: t.Program, scope: Scope): (name: string) => Value | undefined {
    const inner = (statement: t.Node): t.Node => ('declaration' in statement && statement.declaration) || statement;
    this.declare(body.map(inner), scope);
    const nodeOf = (statement: t.Statement, name: string): t.Node | undefined => {
      if (statement.type === 'ExportDefaultDeclaration') return name === 'default' ? statement.declaration : undefined;
      if (statement.type !== 'ExportNamedDeclaration' || statement.source)
        return name === 'default' ? commonJsExport(statement) : undefined;
      const { declaration, specifiers } = statement;
      const ids =
        declaration?.type === 'VariableDeclaration'
          ? declaration.declarations.map(({ id }) => id)
          : [declaration && 'id' in declaration ? declaration.id : undefined];
      const specifier = specifiers.find(
        (each) => each.type === 'ExportSpecifier' && keyOf(each.exported, false) === name,
      );
      return (
        (specifier as t.ExportSpecifier | undefined)?.local ??
        ids.find((id) => id && keyOf(id, false) === name) ??
        undefined
      );
    };
    return (name) => {
      const node = body.map((statement) => nodeOf(statement, name)).findLast(Boolean);
      return node && (name === 'default' && !scope.isGlobal('module') ? unknown(node) : this.valueOf(node, scope));
    };
  }

  protected invoke(node: t.Function, args: readonly Value[], scope: Scope): Value {
    if (node.type === 'FunctionExpression' && node.id) scope.set(node.id.name, () => unknown(node));
    // TypeScript's `this` parameter takes no argument.
    const parameters = node.params.filter((each) => each.type !== 'Identifier' || each.name !== 'this');
    parameters.forEach((each, at) => this.bind(each, () => args[at] ?? plain(each, undefined), scope, true));
    const { body } = node;
    const result =
      body.type === 'BlockStatement' ? (this.run(body, scope) ?? plain(node, undefined)) : this.valueOf(body, scope);
    return node.async ? promiseOf(node, result) : result;
  }

  private declare(statements: readonly t.Node[], scope: Scope): void {
    this.outside.spend(statements.length);
    for (const statement of statements) {
      if (statement.type === 'VariableDeclaration')
        for (const { id, init } of statement.declarations)
          this.bind(id, () => (init ? this.valueOf(init, scope) : unknown(id)), scope);
      else if (statement.type === 'ImportDeclaration') this.declareImports(statement, scope);
      else if (
        /^(Function|Class|TSEnum|TSModule)Declaration$/.test(statement.type) &&
        'id' in statement &&
        statement.id
      )
        this.bind(statement.id, () => this.valueOf(statement, scope), scope);
    }
  }

  private declareImports({ specifiers, source }: t.ImportDeclaration, scope: Scope): void {
    for (const each of specifiers) {
      const { local } = each;
      const id = `${source.value}:${each.type === 'ImportSpecifier' ? keyOf(each.imported, false) : each.type}`;
      scope.set(local.name, () => unknown(local, { id, names: [local.name] }));
    }
  }

  private bind(pattern: t.Node, compute: () => Value, scope: Scope, isParameter = false): void {
    const value = once(compute);
    const part = (target: t.Node, key: () => Value): void =>
      this.bind(target, () => lookUp(this.outside, target, value(), key()), scope, isParameter);
    if (pattern.type === 'Identifier') scope.set(pattern.name, value, isParameter);
    else if (pattern.type === 'AssignmentPattern') {
      const orDefault = (given: Value): Value => {
        if (given.kind === 'unknown') return given.isBoolean || given.shown ? given : unknown(pattern);
        return isPlain(given) && given.value === undefined ? this.valueOf(pattern.right, scope) : given;
      };
      this.bind(pattern.left, () => orDefault(value()), scope, isParameter);
    } else if (pattern.type === 'ObjectPattern')
      for (const each of pattern.properties) {
        if (each.type === 'RestElement') this.bind(each, value, scope);
        else part(each.value, () => this.keyOf(each, scope));
      }
    else if (pattern.type === 'ArrayPattern')
      pattern.elements.forEach(
        (each, at) => each && part(each, () => (value().kind === 'list' ? plain(each, at) : unknown(each))),
      );
    else for (const name of namesIn(pattern)) scope.set(name, () => unknown(pattern));
  }

  /** What the statement returns, if it does. */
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
    const { decisions } = this.outside;
    const fails = decisions.ask(this.outside.fresh([`the catch on line ${statement.handler.loc!.start.line}`]));
    if (!fails) return fails === false ? this.run(statement.block, scope) : unknown(statement);
    const [{ param, body }, inner] = [statement.handler, scope.inner()];
    if (param) this.bind(param, () => unknown(param), inner);
    return this.run(body, inner);
  }

  private runSwitch(statement: t.SwitchStatement, scope: Scope): Value | undefined {
    const { cases, discriminant } = statement;
    const subject = this.valueOf(discriminant, scope);
    const inner = scope.inner();
    this.declare(
      cases.flatMap(({ consequent }) => consequent),
      inner,
    );
    let first = cases.findIndex(({ test }) => !test);
    for (const [at, { test }] of cases.entries()) {
      if (!test) continue;
      const holds = this.outside.isTruthy(this.outside.equal(statement, subject, this.valueOf(test, inner)));
      if (holds === undefined) return unknown(statement);
      if (!holds) continue;
      first = at;
      break;
    }
    for (const each of first < 0 ? [] : cases.slice(first).flatMap(({ consequent }) => consequent)) {
      if (each.type === 'BreakStatement' && !each.label) return undefined;
      // Where any other `break` leads is not followed.
      const result = holdsStatement(each, 'BreakStatement') ? unknown(each) : this.run(each, inner);
      if (result) return result;
    }
    return undefined;
  }
}
