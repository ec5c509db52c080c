import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Where a program is: in the named environment variable, on the PATH, or where Debian keeps servers. */
export function findProgram(variable, ...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  return (
    process.env[variable] ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path))
  );
}

export function requireProgram(variable, ...names) {
  const path = findProgram(variable, ...names);
  if (!path) throw new Error(`${names[0]} is not installed. Put it on the PATH, or name it in ${variable}.`);
  return path;
}

/** Polls until `probe` gives something, and returns that. */
export async function until(what, probe, seconds = 30) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline;) {
    const value = await probe();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
