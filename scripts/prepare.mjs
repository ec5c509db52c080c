// npm runs this after `npm ci` and when it installs from a git URL. With -g it leaves out the build tools.

import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --include=dev --ignore-scripts --no-audit', { stdio: ['ignore', 2, 2] });
}
execSync('npm run --silent --global=false build', { stdio: ['ignore', 2, 2] });
