import { execFileSync } from 'node:child_process';
import { buildSync } from 'esbuild';

/** Runs a file of this folder as a bundle, since that is how the product runs. */
export function runBundled(name, ...args) {
  const outfile = `.cache/bench/${name}.js`;
  buildSync({ entryPoints: [`test/bench/${name}.ts`], outfile, bundle: true, platform: 'node' });
  execFileSync(process.execPath, [outfile, ...args], { stdio: 'inherit' });
}
