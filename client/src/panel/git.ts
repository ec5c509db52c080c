// The part of the built-in Git extension's API that the panel uses.

import { extensions, workspace, type Uri } from 'vscode';

interface Repository {
  readonly state: { readonly HEAD?: { readonly commit?: string } };
  status(): Promise<void>;
  show(ref: string, path: string): Promise<string>;
}

interface GitExtension {
  readonly enabled: boolean;
  getAPI(version: 1): { getRepository(uri: Uri): Repository | null };
}

export async function repositoryOf(uri: Uri): Promise<Repository | null> {
  if (!workspace.isTrusted || uri.scheme === 'untitled') return null;
  const git = await extensions.getExtension<GitExtension>('vscode.git')?.activate();
  return git?.enabled ? git.getAPI(1).getRepository(uri) : null;
}
