// Bundles everything into dist/, with the notices for the packages that the bundles hold.

import { build, transform, type BuildOptions, type Metafile, type Plugin } from 'esbuild';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const isDebug = process.argv.includes('--debug');

/** Only the patterns and tags are used; the rest of that file is ten times their size, and would slow every start. */
const patternsOnly: Plugin = {
  name: 'crawler-patterns-only',
  setup(bundler) {
    bundler.onResolve({ filter: /^crawler-user-agents$/ }, ({ path }) => ({ path: require.resolve(path) }));
    bundler.onLoad({ filter: /crawler-user-agents\.json$/ }, ({ path }) => {
      const agents = JSON.parse(readFileSync(path, 'utf8')) as { pattern: string; tags?: string[] }[];
      const lines = agents.map(({ pattern, tags = [] }) => [pattern, ...tags].join('\t')).join('\n');
      return {
        contents: `export default ${JSON.stringify(lines)}.split('\\n').map((line) => line.split('\\t')).map(([pattern, ...tags]) => ({ pattern, tags }));`,
      };
    });
  },
};

/** The parser is large, so it is a file that only a script loads. */
const parserApart: Plugin = {
  name: 'parser-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^@babel\/parser$/ }, () => ({ path: './parser.js', external: true }));
  },
};

const BUNDLES: BuildOptions[] = [
  {
    entryPoints: { server: 'server/src/lsp/node.ts', extension: 'client/src/node.ts' },
    platform: 'node',
    mainFields: ['module', 'main'],
    plugins: [patternsOnly, parserApart],
  },
  { entryPoints: { parser: '@babel/parser' }, platform: 'node' },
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

const COMMON = {
  bundle: true,
  outdir: 'dist',
  // The extension runs on the Node inside VS Code, which is 20 in VS Code 1.91.
  target: 'es2023',
  external: ['vscode'],
  minify: !isDebug,
  sourcemap: isDebug,
  metafile: true as const,
  plugins: [patternsOnly],
};

/**
 * Node's start-up grows with the code that it reads, even code that never runs, so what is imported lazily becomes a
 * file of its own. esbuild splits only ES modules, which Node is slower to load, so each is then turned into CommonJS.
 */
async function buildCommandLine(): Promise<{ metafile: Metafile }> {
  const result = await build({
    ...COMMON,
    entryPoints: { cli: 'server/src/cli/main.ts' },
    platform: 'node',
    mainFields: ['module', 'main'],
    format: 'esm',
    splitting: true,
    chunkNames: 'parts/[name]-[hash]',
    sourcemap: false,
    write: false,
  });
  mkdirSync('dist/parts', { recursive: true });
  for (const { path, text } of result.outputFiles) {
    const { code } = await transform(text, { format: 'cjs', minify: !isDebug, supported: { 'dynamic-import': false } });
    writeFileSync(path, basename(path) === 'cli.js' ? `#!/usr/bin/env node\n${code}` : code);
  }
  return result;
}

async function main(): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  const results = await Promise.all([
    buildCommandLine(),
    ...BUNDLES.map((bundle) => build({ ...COMMON, ...bundle, metafile: true as const })),
  ]);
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
