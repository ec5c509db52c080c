// The earlier texts that a file can be compared with.

import { workspace, type TextDocument, type Uri } from 'vscode';
import type { LiveFile } from '../../../server/src/protocol';
import { INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../../../server/src/protocol';
import { fileNameOf } from '../files';
import { pathOf } from './editors';
import { repositoryOf } from './git';
import type { BaselineKind, Waiting } from './messages';
import { MISSING, stampOf } from './stamps';

export interface Earlier {
  readonly label: string;
  readonly text: string;
  /** Set where the text was never served, and only does what this HTTP status does. */
  readonly status?: number;
}

export interface Baseline {
  readonly kind: BaselineKind;
  /** For another file: which. */
  readonly uri?: Uri;
  read(document: TextDocument): Promise<Earlier | Waiting>;
  /** Changes when `read` would give something else. */
  stamp?(document: TextDocument): Promise<string>;
}

type Decoding = { readonly uri: Uri } | { readonly encoding: string };

/** Decodes as the editor does, so that a file is equal to itself. */
async function readAsEditor(uri: Uri, encoding?: string): Promise<string> {
  if ((await workspace.fs.stat(uri)).size > MAX_INPUT_BYTES) throw new Error(`${fileNameOf(uri)}: ${INPUT_TOO_LARGE}`);
  const bytes = await workspace.fs.readFile(uri);
  const text = new TextDecoder().decode(bytes);
  if (!/[\0\uFFFD]/.test(text)) return text;
  // VS Code has this from version 1.100 on.
  const { decode } = workspace as { decode?: (bytes: Uint8Array, how: Decoding) => Thenable<string> };
  if (decode) return decode(bytes, encoding === undefined ? { uri } : { encoding });
  const marked = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  return marked ? new TextDecoder(marked).decode(bytes) : text;
}

/** `asOpened` stands in for a buffer that has no file, such as a site's robots.txt. */
export const savedFile = (asOpened: (document: TextDocument) => string): Baseline => ({
  kind: 'saved',
  async read(document: TextDocument & { encoding?: string }) {
    if (document.isUntitled) return { label: 'the text as it was opened (never saved)', text: asOpened(document) };
    // Otherwise every edit would be followed by "No change".
    if (workspace.getConfiguration('files', document).get('autoSave') === 'afterDelay')
      return { label: 'the file as you opened it, since Auto Save is on', text: asOpened(document) };
    if ((await stampOf(document.uri)).id === MISSING && workspace.fs.isWritableFileSystem(document.uri.scheme))
      throw new Error('The saved file is gone. Save this one, or compare with another.');
    const text = document.isDirty ? await readAsEditor(document.uri, document.encoding) : document.getText();
    return { label: 'the saved file', text };
  },
  stamp: async ({ uri, isUntitled, isDirty, version }) =>
    isUntitled ? '' : `${(await stampOf(uri)).id} ${isDirty ? '' : version}`,
});

export const lastCommit = (): Baseline => {
  let isFirst = true;
  return {
    kind: 'commit',
    async read({ uri }) {
      const repository = await repositoryOf(uri);
      if (!repository) throw new Error('Comparing with the last commit needs a git repository in a trusted workspace.');
      // With git.autorefresh off, VS Code learns of a commit only when it is asked to look.
      if (isFirst) await repository.status();
      isFirst = false;
      const commit = repository.state.HEAD?.commit;
      if (commit === undefined) throw new Error('The repository has no commit yet.');
      const text = await repository.show(commit, uri.fsPath).catch(() => {
        throw new Error(`${fileNameOf(uri)} is not in the last commit.`);
      });
      return { label: `the last commit (${commit.slice(0, 7)})`, text };
    },
    stamp: async ({ uri }) => String((await repositoryOf(uri))?.state.HEAD?.commit),
  };
};

export const otherFile = (uri: Uri): Baseline => ({
  kind: 'file',
  uri,
  async read() {
    if ((await stampOf(uri)).id === 'missing') throw new Error(`${pathOf(uri)} cannot be found.`);
    return { label: pathOf(uri), text: await readAsEditor(uri) };
  },
  stamp: async () => (await stampOf(uri)).id,
});

export function liveSite({ url, meaning, text, status, outcome }: LiveFile): Baseline {
  const time = new Date().toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const label = `${url}, fetched ${time} (${meaning.replace(/\.$/, '')})`;
  return {
    kind: 'live',
    read: () => Promise.resolve({ label, text, status: outcome === 'file' ? undefined : status }),
  };
}

export const liveSiteAwaited = (waiting: string): Baseline => ({
  kind: 'live',
  read: () => Promise.resolve({ waiting }),
});

export const liveSiteFailed = (message: string): Baseline => ({
  kind: 'live',
  read: () => Promise.reject(new Error(message)),
});
