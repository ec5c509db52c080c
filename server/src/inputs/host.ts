// All that the server knows of files and the network. Paths have forward slashes on every system.
// Where files are not on a disk, a path is a URI, so take paths apart only with the functions here.

import { UserError } from '../userError';

export interface FolderEntry {
  readonly name: string;
  /** A link is not followed. */
  readonly kind: 'file' | 'folder' | 'link' | 'other';
}

export interface FileFacts {
  /** What a link leads to. A pipe is `other`. */
  readonly kind: 'file' | 'folder' | 'other';
  readonly size: number;
  /** When it last changed, as `Date.now` counts. Only a disk tells. */
  readonly changedAt?: number;
}

export type RecordType = 'PTR' | 'A' | 'AAAA' | 'NS';

export interface Host {
  /** Absent where the document is no file that this host can reach. */
  pathOf(uri: string): string | undefined;
  uriOf(path: string): string;
  absolute(path: string): string;
  /** Absent where nothing is there. */
  stat(path: string): Promise<FileFacts | undefined>;
  list(folder: string): Promise<FolderEntry[]>;
  /** Stops soon after `limit` bytes, so a longer result means that the file is too large. */
  read(path: string, limit: number): Promise<Uint8Array>;
  /** All of it, piece by piece. Each piece may be overwritten by the next. */
  stream(path: string): AsyncIterable<Uint8Array>;
  /** Whole or not at all. Throws `ChangedMeanwhile` unless the file still holds `before`. */
  replace(path: string, before: string, after: string): Promise<void>;
  /** Only for what the user has asked to fetch. */
  fetch(url: URL, init: RequestInit): Promise<Response>;
  /** Only on the user's request too. Empty where there is no such record, and a failure where that is not known. */
  readonly dns?: ((name: string, type: RecordType) => Promise<string[]>) | undefined;
  /** From now on much is kept in memory, so less garbage should be, even if that takes time. */
  saveMemory?(): void;
}

export class ChangedMeanwhile extends UserError {}

/** As a path, it stands for standard input. */
export const STDIN = '-';

export const isAddress = (path: string): boolean => /^https?:\/\//i.test(path);

/** Scheme and authority, path, and query. One letter before the colon is a drive. */
const URI = /^([a-z][a-z\d+.-]+:(?:\/\/[^/?#]*|(?=\/)))([^?#]*)(.*)$/i;

export const isUri = (path: string): boolean => URI.test(path);

/** As VS Code writes it, so that two URIs of one file are equal. */
const encoded = (name: string): string =>
  encodeURIComponent(name).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** Text whose escapes are not UTF-8 stays as it is. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A URI's path as plain text, and any other path as it is. */
export function plainPath(path: string): string {
  const inUri = URI.exec(path)?.[2];
  return inUri === undefined ? path : decoded(inUri);
}

/** `name` is plain text, and may hold slashes. */
export function joinPath(folder: string, name: string): string {
  const [, root, path = '', query] = URI.exec(folder) ?? [];
  if (root) return `${root}${path.replace(/\/$/, '')}/${name.split('/').map(encoded).join('/')}${query}`;
  return folder === '.' ? name : `${folder}${folder.endsWith('/') ? '' : '/'}${name}`;
}

export const nameOf = (path: string): string => plainPath(path).split('/').pop()!;

/** Of an absolute path. The root is its own parent. */
export function parentOf(path: string): string {
  const [, root, inUri = '', query] = URI.exec(path) ?? [];
  if (root) return `${root}${inUri.slice(0, inUri.lastIndexOf('/')) || '/'}${query}`;
  // On Windows, nothing lies above //server/share.
  if (/^\/\/[^/]+\/[^/]+\/?$/.test(path)) return path;
  const end = path.lastIndexOf('/');
  return path.slice(0, end === path.indexOf('/') ? end + 1 : end);
}

export async function readBytes(host: Host, path: string, limit: number, tooLarge: string): Promise<Uint8Array> {
  const facts = await host.stat(path);
  if (!facts) throw new UserError(`${path}: no such file or folder.`);
  if (facts.kind === 'folder') throw new UserError(`${path} is a folder. Name a file.`);
  const bytes = facts.size > limit ? undefined : await host.read(path, limit);
  if (!bytes || bytes.length > limit) throw new UserError(`${path}: ${tooLarge}`);
  return bytes;
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A byte order mark stays, so that the text can be written back as it was. */
export const asText = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Whether the path is the folder, or lies below it. */
export const isInside = (folder: string, path: string): boolean =>
  `${plainPath(path)}/`.startsWith(plainPath(joinPath(folder, '')));

/** Of a path that is inside the folder. */
export const relativePath = (folder: string, path: string): string =>
  plainPath(path).slice(plainPath(joinPath(folder, '')).length);

/** Follows a relative path as a person types it, with slashes of either kind. */
export const resolvePath = (folder: string, relative: string): string =>
  relative.split(/[\\/]/).reduce((current, name) => {
    if (name === '' || name === '.') return current;
    return name === '..' ? parentOf(current) : joinPath(current, name);
  }, folder);
