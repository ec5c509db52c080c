interface Node<Value> {
  /** A key that passes through this node; the node stands for its first `depth` characters. */
  readonly key: string;
  readonly depth: number;
  children: Map<number, Node<Value>> | undefined;
  values: Value[] | undefined;
}

const createNode = <Value>(key: string, depth: number): Node<Value> => ({
  key,
  depth,
  children: undefined,
  values: undefined,
});

/** A radix tree that finds every key that a text starts with. */
export class Trie<Value> {
  private readonly root = createNode<Value>('', 0);

  /** The list kept under `key`, to add to. */
  valuesFor(key: string): Value[] {
    let node = this.root;
    while (node.depth < key.length) {
      const code = key.charCodeAt(node.depth);
      const children = (node.children ??= new Map<number, Node<Value>>());
      let child = children.get(code);
      if (child) {
        const shared = sharedDepth(child, key, 0, node.depth + 1);
        if (shared < child.depth) {
          const fork = createNode<Value>(key, shared);
          fork.children = new Map<number, Node<Value>>().set(child.key.charCodeAt(shared), child);
          children.set(code, (child = fork));
        }
      } else {
        children.set(code, (child = createNode(key, key.length)));
      }
      node = child;
    }
    return (node.values ??= []);
  }

  /** Adds to `found` the list of each key that `text` has at `offset`, shortest first. */
  collect(text: string, offset: number, found: Value[][]): void {
    let node = this.root;
    for (;;) {
      if (node.values) found.push(node.values);
      if (offset + node.depth >= text.length) return;
      const child = node.children?.get(text.charCodeAt(offset + node.depth));
      if (!child || sharedDepth(child, text, offset, node.depth + 1) < child.depth) return;
      node = child;
    }
  }
}

function sharedDepth(node: Node<unknown>, text: string, offset: number, depth: number): number {
  const { key } = node;
  const limit = Math.min(node.depth, text.length - offset);
  while (depth < limit && key.charCodeAt(depth) === text.charCodeAt(offset + depth)) depth++;
  return depth;
}
