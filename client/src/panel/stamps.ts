// Files are looked at, not watched: a watcher starts late, and loses a folder that a build deletes and makes again.

import { workspace, type Uri } from 'vscode';

export interface Stamp {
  /** Changes when the file does. */
  readonly id: string;
  readonly modified: number;
}

export const MISSING = 'missing';

export async function stampOf(uri: Uri): Promise<Stamp> {
  try {
    const { mtime, size } = await workspace.fs.stat(uri);
    return { id: `${mtime} ${size}`, modified: mtime };
  } catch {
    return { id: MISSING, modified: 0 };
  }
}
