// The earlier texts that a file can be compared with.

import { extensions, window, workspace, type TextDocument, type Uri } from 'vscode';
import { askForLiveFile } from './commands/liveFile';
import { fileNameOf, readText } from './files';
import type { Server } from './server';

export type BaselineKind = 'saved' | 'commit' | 'file' | 'live';

export interface Baseline {
  readonly label: string;
  readonly text: () => Promise<string>;
}

interface GitExtension {
  readonly enabled: boolean;
  getAPI(version: 1): { getRepository(uri: Uri): { show(ref: string, path: string): Promise<string> } | null };
}

export const savedFile = (document: TextDocument): Baseline => ({
  label: 'the saved file',
  text: () => (document.isUntitled ? Promise.resolve('') : readText(document.uri)),
});

async function lastCommit({ uri }: TextDocument): Promise<Baseline> {
  const git = await extensions.getExtension<GitExtension>('vscode.git')?.activate();
  const repository = workspace.isTrusted && git?.enabled ? git.getAPI(1).getRepository(uri) : null;
  if (!repository) throw new Error('Comparing with the last commit needs a git repository in a trusted workspace.');
  const text = await repository.show('HEAD', uri.fsPath).catch(() => {
    throw new Error(`${fileNameOf(uri)} is not in the last commit.`);
  });
  return { label: 'the last commit', text: () => Promise.resolve(text) };
}

const CHOICES: readonly { label: string; id: BaselineKind }[] = [
  { label: 'The saved file', id: 'saved' },
  { label: 'The last commit', id: 'commit' },
  { label: 'Another file…', id: 'file' },
  { label: 'The live site…', id: 'live' },
];

export async function pickBaseline(
  server: Server,
  document: TextDocument,
  kind?: BaselineKind,
): Promise<Baseline | undefined> {
  switch (kind ?? (await window.showQuickPick(CHOICES, { title: 'Compare with' }))?.id) {
    case 'saved':
      return savedFile(document);
    case 'commit':
      return lastCommit(document);
    case 'file': {
      const [uri] =
        (await window.showOpenDialog({
          title: 'Compare with',
          defaultUri: document.isUntitled ? undefined : document.uri,
        })) ?? [];
      return uri && { label: fileNameOf(uri), text: () => readText(uri) };
    }
    case 'live': {
      const file = await askForLiveFile(server, document);
      return file && { label: `${file.url} (${file.meaning})`, text: () => Promise.resolve(file.text) };
    }
    default:
      return undefined;
  }
}
