// npm runs this after `npm ci`, and in the temporary clone when it installs from a git URL.

import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const npm = (command) => execSync(`npm ${command}`, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

// With --global, npm leaves out the build tools.
if (!existsSync('node_modules/esbuild')) npm('ci --global=false --include=dev --ignore-scripts --no-audit');
npm('run --global=false build');

// It also links the clone into the place where it then unpacks the package, and deletes the clone.
if (process.env.npm_config_global === 'true' && basename(process.cwd()).startsWith('git-clone')) {
  const destination = join(npm('root --global').trim(), process.env.npm_package_name);
  if (
    existsSync(destination) &&
    lstatSync(destination).isSymbolicLink() &&
    realpathSync(destination) === realpathSync('.')
  ) {
    unlinkSync(destination);
    mkdirSync(destination);
  }
}
