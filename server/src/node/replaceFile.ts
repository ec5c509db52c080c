import { randomUUID } from 'node:crypto';
import { access, chown, constants, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '../userError';

const REASONS: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EACCES: 'it or its folder is read-only',
  EROFS: 'its disk is read-only',
};

/** Replaces a file's text whole or not at all. write-file-atomic is no help here, since it ignores a short write. */
export async function replaceFile(path: string, text: string): Promise<void> {
  const target = await realpath(path);
  const { mode, uid, gid } = await stat(target);
  // A rename needs no right to the file itself, and root has every right.
  if ((mode & 0o222) === 0) throw new UserError(`${path}: not changed, since it is read-only.`);
  const temporary = join(dirname(target), `.robotstxt-${randomUUID()}`);
  try {
    await access(target, constants.W_OK);
    const handle = await open(temporary, 'wx');
    try {
      await handle.writeFile(text);
      await handle.chmod(mode);
      await handle.sync();
    } finally {
      await handle.close();
    }
    // Only root may give a file away.
    await chown(temporary, uid, gid).catch(() => undefined);
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UserError(`${path}: not changed, since ${REASONS[code] ?? message}.`);
  }
}
