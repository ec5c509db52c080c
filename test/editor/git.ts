import { execFileSync } from 'node:child_process';

export const git = (folder, ...args) =>
  execFileSync('git', ['-C', folder, '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();

/** Commits everything in the folder, and returns the short hash. */
export function commit(folder) {
  git(folder, 'add', '.');
  git(folder, 'commit', '-m', 'Change', '.');
  return git(folder, 'rev-parse', '--short=7', 'HEAD');
}
