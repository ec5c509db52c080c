// Bundles everything into dist/, with the notices for the packages that the bundles hold.

import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';

const isDebug = process.argv.includes('--debug');

/** Only the patterns are used; the rest of that file is ten times their size, and would slow every start. */
const patternsOnly: Plugin = {
  name: 'crawler-patterns-only',
  setup(bundler) {
    bundler.onResolve({ filter: /^crawler-user-agents$/ }, ({ path }) => ({ path: require.resolve(path) }));
    bundler.onLoad({ filter: /crawler-user-agents\.json$/ }, ({ path }) => {
      const patterns = (JSON.parse(readFileSync(path, 'utf8')) as { pattern: string }[]).map(({ pattern }) => pattern);
      return {
        contents: `export default ${JSON.stringify(patterns.join('\n'))}.split('\\n').map((pattern) => ({ pattern }));`,
      };
    });
  },
};

const BUNDLES: BuildOptions[] = [
  {
    entryPoints: { server: 'server/src/lsp/node.ts', extension: 'client/src/node.ts' },
    platform: 'node',
    mainFields: ['module', 'main'],
  },
  {
    entryPoints: { cli: 'server/src/cli/main.ts' },
    platform: 'node',
    mainFields: ['module', 'main'],
    banner: { js: '#!/usr/bin/env node' },
  },
  { entryPoints: { 'web/extension': 'client/src/browser.ts' }, platform: 'browser', format: 'cjs' },
  {
    entryPoints: [
      { in: 'server/src/lsp/browser.ts', out: 'web/server' },
      { in: 'client/src/panel/view/main.ts', out: 'panel' },
      { in: 'client/src/panel/view/panel.css', out: 'panel' },
    ],
    platform: 'browser',
  },
];

function noticeFor(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<
    string,
    string
  >;
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : `By ${author}. The package ships no licence text.`}\n`;
}

async function main(): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  const results = await Promise.all(
    BUNDLES.map((bundle) =>
      build({
        ...bundle,
        bundle: true,
        outdir: 'dist',
        target: 'es2022',
        external: ['vscode'],
        minify: !isDebug,
        sourcemap: isDebug,
        metafile: true,
        plugins: [patternsOnly],
      }),
    ),
  );
  chmodSync('dist/cli.js', 0o755);
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const nameList =
    'Some crawler names come from the ai.robots.txt list (MIT), https://github.com/ai-robots-txt/ai.robots.txt\n';
  writeFileSync(
    'dist/THIRD-PARTY-NOTICES.txt',
    [nameList, ...[...packages].sort().map(noticeFor)].join(`\n${'-'.repeat(72)}\n\n`),
  );
}

void main();
