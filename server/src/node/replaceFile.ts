// Replaces a file's text whole or not at all. As in Git, the new text is written to a lock file, which is then renamed.
// write-file-atomic is no help here: it ignores a short write, and locks only within one process.
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ChangedMeanwhile } from '../inputs/host';
import { UserError } from '../userError';

const HELD = 'another program has it open, or it is protected. Close that program, and try again';
const REASONS: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EACCES: 'it or its folder is read-only',
  EROFS: 'its disk is read-only',
  EBUSY: HELD,
  EPERM: HELD,
};
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** A write takes milliseconds, so an older lock is that of a run that was killed. */
const STALE_AFTER_MS = 10_000;
const RETRY_MS = 10;

/** A listener cannot run during work that never waits, so Ctrl+C takes effect only after it. */
async function uninterrupted<Result>(work: () => Result): Promise<Result> {
  const release = (): void => SIGNALS.forEach((signal) => process.off(signal, resend));
  const resend = (signal: NodeJS.Signals): void => {
    release();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, resend);
  try {
    return work();
  } finally {
    await sleep(1);
    release();
  }
}

/** Absent while another run holds it. */
function takeLock(lock: string): number | undefined {
  const held = fs.lstatSync(lock, { throwIfNoEntry: false });
  if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_AFTER_MS) fs.rmSync(lock, { force: true });
  try {
    return fs.openSync(lock, 'wx');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return undefined;
    throw error;
  }
}

function copyOwner(descriptor: number, { uid, gid }: fs.Stats): void {
  try {
    fs.fchownSync(descriptor, uid, gid);
  } catch {
    // Only root may give a file away.
  }
}

function tryReplacing(target: string, before: string, after: string): 'done' | 'locked' | 'changed' {
  const lock = join(dirname(target), `.${basename(target)}.lock`);
  const descriptor = takeLock(lock);
  if (descriptor === undefined) return 'locked';
  let isRenamed = false;
  try {
    try {
      if (fs.readFileSync(target, 'utf8') !== before) return 'changed';
      const stats = fs.statSync(target);
      fs.writeFileSync(descriptor, after);
      fs.fchmodSync(descriptor, stats.mode);
      copyOwner(descriptor, stats);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(lock, target);
    isRenamed = true;
    return 'done';
  } finally {
    if (!isRenamed) fs.rmSync(lock, { force: true });
  }
}

export async function replaceFile(path: string, before: string, after: string): Promise<void> {
  let result;
  try {
    const target = fs.realpathSync(path);
    // A rename needs no right to the file itself, and root has every right.
    if ((fs.statSync(target).mode & 0o222) === 0) throw new Error('it is read-only');
    fs.accessSync(target, fs.constants.W_OK);
    while ((result = await uninterrupted(() => tryReplacing(target, before, after))) === 'locked')
      await sleep(RETRY_MS);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UserError(`${path}: not changed, since ${REASONS[code] ?? message}.`);
  }
  if (result === 'changed')
    throw new ChangedMeanwhile(
      `${path}: not changed, since another program changed it meanwhile. Run the command again.`,
    );
}
