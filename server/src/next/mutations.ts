// Which variables may change after they are set. It goes by names alone, so it errs towards "may".

import type { Node } from '@babel/types';
import { bare, isFunction, keyOf, namesIn, walk } from './syntax';

export interface Mutations {
  readonly reassigned: ReadonlySet<string>;
  /** Their arrays or objects may be changed in place. */
  readonly changed: ReadonlySet<string>;
}

const READS_ONLY = new Set(
  'map flatMap filter concat slice join includes indexOf some every find flat toSorted at'.split(' '),
);
const HARMLESS_CALLEE = /^(console\.\w+|JSON\.stringify|Object\.(freeze|keys)|Promise\.resolve|Array\.isArray)$/;

export function findMutations(program: Node, text: string): Mutations {
  const [reassigned, changed] = [new Set<string>(), new Set<string>()];
  /** A change to a name may reach whatever it was made from. */
  const sources = new Map<string, Node[]>();
  const parameters = new Map<string, Node[]>();
  const calls: Extract<Node, { type: 'CallExpression' | 'OptionalCallExpression' | 'NewExpression' }>[] = [];
  const link = (target: Node, source: Node): void => {
    for (const name of namesIn(target)) if (!sources.get(name)?.push(source)) sources.set(name, [source]);
  };
  const change = (node: Node): void => namesIn(node).forEach((name) => changed.add(name));
  const assign = (target: Node): void => {
    change(target);
    if (!bare(target).type.endsWith('MemberExpression')) for (const name of namesIn(target)) reassigned.add(name);
  };

  walk(program, (node) => {
    if (node.type === 'AssignmentExpression') {
      assign(node.left);
      link(node.left, node.right);
    } else if (node.type === 'UpdateExpression' || (node.type === 'UnaryExpression' && node.operator === 'delete'))
      assign(node.argument);
    else if (node.type === 'ForOfStatement' || node.type === 'ForInStatement') {
      link(node.left, node.right);
      if (node.left.type !== 'VariableDeclaration') assign(node.left);
    } else if (node.type === 'FunctionDeclaration' && node.id) {
      parameters.set(node.id.name, node.params);
      link(node.id, node.body);
    } else if (node.type === 'VariableDeclarator' && node.init) {
      link(node.id, node.init);
      if (node.id.type === 'Identifier' && isFunction(node.init)) parameters.set(node.id.name, node.init.params);
    } else if (node.type === 'VariableDeclaration' && node.kind === 'var') {
      // A second `var` is an assignment.
      for (const name of node.declarations.flatMap(({ id }) => namesIn(id)))
        if (sources.has(name)) reassigned.add(name);
    } else if (
      node.type === 'CallExpression' ||
      node.type === 'OptionalCallExpression' ||
      node.type === 'NewExpression'
    )
      calls.push(node);
  });

  const parametersOf = (node: Node): Node[] | undefined =>
    isFunction(node) ? node.params : node.type === 'Identifier' ? parameters.get(node.name) : undefined;
  for (const { callee, arguments: args } of calls) {
    if (HARMLESS_CALLEE.test(text.slice(callee.start!, Math.min(callee.end!, callee.start! + 40)))) continue;
    if (callee.type === 'MemberExpression' || callee.type === 'OptionalMemberExpression') {
      if (READS_ONLY.has(keyOf(callee.property, callee.computed) ?? '')) {
        for (const parameter of args.flatMap((each) => parametersOf(each) ?? [])) link(parameter, callee.object);
        continue;
      }
      change(callee.object);
    }
    const own = parametersOf(callee);
    for (const argument of args) {
      if (own) for (const parameter of own) link(parameter, argument);
      else change(argument);
    }
  }
  const followed = new Set<Node>();
  for (const name of changed)
    for (const source of sources.get(name) ?? []) if (followed.size < followed.add(source).size) change(source);
  return { reassigned, changed };
}
