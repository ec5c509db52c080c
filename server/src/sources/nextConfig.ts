// What next.config says of the addresses of pages.

import { UserError } from '../userError';
import { bare, keyOf, parseProgram, walk } from './script/syntax';

export interface Addressing {
  readonly trailingSlash: boolean;
  readonly basePath: string;
  /** Absent where they are the usual ones, or can't be told. */
  readonly pageExtensions?: readonly string[] | undefined;
}

/** Configurations are wrapped in all manner of plugins, so the fields are looked for anywhere. */
export function readAddressing(text: string): Addressing {
  const found = { trailingSlash: new Set<unknown>(), basePath: new Set<unknown>() };
  let pageExtensions: string[] | undefined;
  walk(parseProgram(text).program, (node) => {
    // A redirect or a rewrite has a `basePath` of its own.
    if (node.type === 'ObjectExpression')
      return !node.properties.some(
        (each) => each.type === 'ObjectProperty' && keyOf(each.key, each.computed) === 'source',
      );
    const [name, given] =
      node.type === 'ObjectProperty'
        ? [keyOf(node.key, node.computed), node.value]
        : node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression'
          ? [keyOf(node.left.property, node.left.computed), node]
          : [];
    const items = name === 'pageExtensions' && given?.type === 'ArrayExpression' ? given.elements : undefined;
    if (items?.every((each) => each?.type === 'StringLiteral')) pageExtensions = items.map(({ value }) => value);
    if (name !== 'trailingSlash' && name !== 'basePath') return true;
    const value = bare(given!);
    const isLiteral = value.type === 'StringLiteral' || value.type === 'BooleanLiteral';
    if (!isLiteral || found[name].add(value.value).size > 1)
      throw new UserError(`Its ${name} is known only when it runs.`);
    return false;
  });
  const [basePath] = found.basePath;
  return {
    trailingSlash: found.trailingSlash.has(true),
    basePath: typeof basePath === 'string' ? basePath : '',
    pageExtensions,
  };
}
