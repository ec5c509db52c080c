// The syntax tree of a TypeScript or JavaScript file.

import { parse } from '@babel/parser';
import type { File, Node } from '@babel/types';
import { CRAWLED_BYTES, exceeds } from '../../syntax/limits';
import type { Span } from '../../syntax/line';
import { UserError } from '../../userError';

export function parseProgram(text: string, mayHaveJsx = false): File {
  if (exceeds(text, CRAWLED_BYTES))
    throw new UserError('It is larger than 500 KiB, the most that is read of a source.');
  try {
    return parse(text, {
      sourceType: 'module',
      plugins: mayHaveJsx ? ['typescript', 'jsx'] : ['typescript'],
      createParenthesizedExpressions: true,
      attachComment: false,
    });
  } catch (error) {
    const { loc } = error as { loc?: { line: number } };
    throw new UserError(loc ? `It has a syntax error on line ${loc.line}.` : 'It is nested too deeply.');
  }
}

export const spanOf = (node: Pick<Node, 'start' | 'end'>): Span => ({ start: node.start!, end: node.end! });

export const codeOf = (text: string, node: Node): string => text.slice(node.start!, node.end!);

/** Without brackets and types, which change no value. */
export function bare(node: Node): Node {
  switch (node.type) {
    case 'ParenthesizedExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
      return bare(node.expression);

    default:
      return node;
  }
}

/** Goes below a node unless `visit` returns false. */
export function walk(node: Node, visit: (node: Node) => boolean | void): void {
  if (visit(node) === false) return;
  for (const field of Object.values(node) as unknown[])
    for (const child of Array.isArray(field) ? (field as unknown[]) : [field])
      if (typeof (child as Node | null)?.type === 'string') walk(child as Node, visit);
}

export const isFunction = (
  node: Node,
): node is Extract<Node, { type: 'ArrowFunctionExpression' | 'FunctionExpression' | 'FunctionDeclaration' }> =>
  ['ArrowFunctionExpression', 'FunctionExpression', 'FunctionDeclaration'].includes(node.type);

/** The variables that an expression or a pattern names. */
export function namesIn(root: Node, isSkipped?: (node: Node) => boolean): string[] {
  const names: string[] = [];
  const visit = (node: Node): boolean => {
    if (isSkipped?.(node)) return false;
    if (node.type === 'Identifier') names.push(node.name);
    else if (node.type === 'ObjectProperty') walk(node.value, visit);
    else if (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression') walk(node.object, visit);
    else return true;
    return false;
  };
  walk(root, visit);
  return names;
}

/** The name in `a.name`, `{ name: 1 }` or `{ 'name': 1 }`. */
export function keyOf(key: Node, isComputed: boolean): string | undefined {
  if (key.type === 'StringLiteral' || key.type === 'NumericLiteral') return String(key.value);
  return key.type === 'Identifier' && !isComputed ? key.name : undefined;
}

/** What a statement gives to `module.exports`. */
export function commonJsExport(statement: Node): Node | undefined {
  const node = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
  if (node?.type !== 'AssignmentExpression' || node.left.type !== 'MemberExpression') return undefined;
  const { object, property, computed } = node.left;
  return keyOf(object, false) === 'module' && keyOf(property, computed) === 'exports' ? node.right : undefined;
}
