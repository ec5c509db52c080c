// Which variables may change after they are set. It goes by names alone, so it errs towards "may".

import type { Node, Program } from '@babel/types';
import { STRING_METHODS, type Library } from './builtIns';
import { bare, commonJsExport, isFunction, keyOf, namesIn, walk } from './syntax';

export interface Mutations {
  readonly reassigned: ReadonlySet<string>;
  /** They, or something in them, stand left of an `=`. */
  readonly assigned: ReadonlySet<string>;
  /** Their arrays or objects may be changed in place. */
  readonly changed: ReadonlySet<string>;
  /** Their arrays stay as they are, but an item may be changed in place. */
  readonly itemsChanged: ReadonlySet<string>;
}

type Call = Extract<Node, { type: 'CallExpression' | 'OptionalCallExpression' | 'NewExpression' }>;

const READS_ONLY = new Set([
  ...'map flatMap filter concat join some every find flat has'.split(' '),
  ...STRING_METHODS,
]);
const TAKES_FUNCTION = /^(map|flatMap|filter|some|every|find)$/;
const HARMLESS_CALLEE =
  /^(console\.\w+|JSON\.stringify|Object\.(freeze|keys|values|entries)|Promise\.(resolve|all)|Array\.isArray|Boolean|String|Number|Set|URL|encodeURI(Component)?)$/;

/** Text holds on to none of the arrays that it was made from. */
const isText = (node: Node): boolean =>
  node.type === 'TemplateLiteral' ||
  (node.type === 'CallExpression' &&
    node.callee.type === 'MemberExpression' &&
    keyOf(node.callee.property, node.callee.computed) === 'join');

const addTo = (map: Map<string, Node[]>, name: string, ...nodes: Node[]): void =>
  void (map.get(name)?.push(...nodes) ?? map.set(name, nodes));

export function findMutations(program: Program, text: string, library: Library): Mutations {
  const [reassigned, assigned, changed, itemsChanged] = [0, 1, 2, 3].map(() => new Set<string>()) as [
    Set<string>,
    Set<string>,
    Set<string>,
    Set<string>,
  ];
  /** A change to a name may reach whatever it was made from, or an item of the lists that it was taken from. */
  const [sources, lists] = [new Map<string, Node[]>(), new Map<string, Node[]>()];
  const functions = new Map<string, Node[]>();
  const [declared, redeclared] = [new Set<string>(), new Set<string>()];
  const calls: Call[] = [];
  let usesArguments = false;

  const link = (target: Node, source: Node, map = sources): void =>
    namesIn(target).forEach((name) => addTo(map, name, source));
  const declare = (pattern: Node): void =>
    namesIn(pattern).forEach((name) => (declared.has(name) ? redeclared : declared).add(name));
  const assign = (target: Node): void => {
    const isMember = bare(target).type.endsWith('MemberExpression');
    for (const name of namesIn(target))
      for (const set of isMember ? [assigned, changed] : [assigned, changed, reassigned]) set.add(name);
  };
  const topLevel = new Set<Node>(program.body.map((each) => ('declaration' in each && each.declaration) || each));
  const exported = new Set(program.body.map(commonJsExport));
  walk(program, (node) => {
    if (node.type === 'AssignmentExpression' && exported.has(node.right)) return;
    if (isFunction(node)) node.params.forEach(declare);
    if (node.type === 'AssignmentExpression' || node.type === 'AssignmentPattern') link(node.left, node.right);
    if (node.type === 'AssignmentExpression') assign(node.left);
    else if (node.type === 'UpdateExpression' || (node.type === 'UnaryExpression' && node.operator === 'delete'))
      assign(node.argument);
    else if (node.type === 'ForOfStatement' || node.type === 'ForInStatement') {
      link(node.left, node.right, lists);
      if (node.left.type !== 'VariableDeclaration') assign(node.left);
    } else if (node.type === 'FunctionDeclaration' && node.id) {
      declare(node.id);
      functions.set(node.id.name, node.params);
      link(node.id, node.body);
    } else if (node.type === 'VariableDeclarator') {
      declare(node.id);
      if (node.init) link(node.id, node.init);
      if (node.id.type === 'Identifier' && node.init && isFunction(node.init))
        functions.set(node.id.name, node.init.params);
    } else if (node.type === 'VariableDeclaration' && node.kind === 'var') {
      // A `var` outlives its block, and a second one is an assignment.
      for (const name of node.declarations.flatMap(({ id }) => namesIn(id)))
        if (!topLevel.has(node) || declared.has(name)) reassigned.add(name);
    } else if (node.type === 'TaggedTemplateExpression' || node.type === 'ThrowStatement')
      namesIn(node).forEach((name) => changed.add(name));
    else if (node.type === 'Identifier') usesArguments ||= node.name === 'arguments';
    else if (/^((Optional)?Call|New)Expression$/.test(node.type)) calls.push(node as Call);
  });

  const followed = new Set<Node>();
  const change = (node: Node): void => {
    if (followed.size === followed.add(node).size) return;
    for (const name of namesIn(node, isText)) changeName(name);
  };
  const changeName = (name: string): void => {
    changed.add(name);
    sources.get(name)?.forEach(change);
    lists.get(name)?.forEach(changeItems);
  };
  const changeItems = (written: Node): void => {
    const node = bare(written);
    if (node.type === 'ArrayExpression') {
      for (const each of node.elements) {
        if (each?.type === 'SpreadElement') changeItems(each.argument);
        else if (each) change(each);
      }
    } else if (node.type !== 'Identifier') change(node);
    else if (itemsChanged.size < itemsChanged.add(node.name).size) {
      sources.get(node.name)?.forEach(changeItems);
      lists.get(node.name)?.forEach(changeItems);
    }
  };

  const isHarmless = ({ start, end }: Node): boolean => {
    const code = text.slice(start!, Math.min(end!, start! + 40));
    return (HARMLESS_CALLEE.test(code) || library.has(code)) && !declared.has(code.split('.', 1)[0]!);
  };
  const parametersOf = (node: Node): Node[] | undefined => {
    if (usesArguments) return undefined;
    if (isFunction(node)) return node.params;
    return node.type === 'Identifier' && !redeclared.has(node.name) && !reassigned.has(node.name)
      ? functions.get(node.name)
      : undefined;
  };
  const escaping: Node[] = [];
  const escapingItems: Node[] = [];
  for (const { callee, arguments: args } of calls.filter((call) => !isHarmless(call.callee))) {
    if (callee.type === 'MemberExpression' || callee.type === 'OptionalMemberExpression') {
      const method = keyOf(callee.property, callee.computed) ?? '';
      if (TAKES_FUNCTION.test(method) && args[0] && !isHarmless(args[0])) {
        const own = parametersOf(args[0]);
        if (!own) escapingItems.push(callee.object);
        own?.forEach((each, at) =>
          link(each, callee.object, at === 0 && each.type !== 'RestElement' ? lists : sources),
        );
      }
      if (READS_ONLY.has(method)) continue;
      escaping.push(callee.object);
    }
    const own = parametersOf(callee);
    if (!own) escaping.push(...args);
    for (const parameter of own ?? []) for (const argument of args) link(parameter, argument);
  }
  for (const name of [...changed]) changeName(name);
  escaping.forEach(change);
  escapingItems.forEach(changeItems);
  for (const name of library.keys()) if (!declared.has(name)) changed.delete(name);
  return { reassigned, assigned, changed, itemsChanged };
}
