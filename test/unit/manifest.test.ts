import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { describe, expect, test } from 'vitest';
import { contributes } from '../../package.json';
import { configSchema, configuration, diagnosticsPage, filenamePatterns } from '../../scripts/generated';
import { readSettings } from '../../server/src/config/settings';

describe('npm run generate has been run', () => {
  test('for the reference page', () =>
    expect(readFileSync('docs/diagnostics.md', 'utf8').replaceAll('\r\n', '\n')).toBe(diagnosticsPage));
  test('for the settings', () => expect(contributes.configuration).toEqual(configuration));
  test('for the schema of the configuration', () =>
    expect(JSON.parse(readFileSync('syntaxes/config.schema.json', 'utf8'))).toEqual(configSchema));
  test('for the file names', () => expect(contributes.languages[0].filenamePatterns).toEqual(filenamePatterns));
});

test("the manifest's defaults are the server's", () => {
  const { knownTokens, inlayHints, readSite } = readSettings(undefined);
  expect(Object.values(contributes.configuration[0].properties).map((setting) => setting.default)).toEqual([
    knownTokens,
    inlayHints,
    readSite,
  ]);
  expect(readSettings({ severity: { noindex: 'default', a: 5 }, knownTokens: 'a', inlayHints: null })).toEqual(
    readSettings(undefined),
  );
});

test('the grammar colours each part of a line', async () => {
  await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')));
  const [{ path, scopeName }] = contributes.grammars;
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(readFileSync(path, 'utf8')),
  });
  const grammar = await registry.loadGrammar(scopeName);
  const parts = (line) =>
    grammar
      .tokenizeLine(line, null)
      .tokens.map(
        ({ startIndex, endIndex, scopes }) =>
          `${line.slice(startIndex, endIndex).trim()}=${scopes.at(-1).split('.')[0]}`,
      )
      .filter((part) => !/^:?=/.test(part));
  expect(parts('user-agent: a # b')).toEqual(['user-agent=keyword', 'a=entity', '# b=comment']);
  expect(parts('Disallow: /*.a$')).toEqual(['Disallow=keyword', '/=string', '*=constant', '.a=string', '$=constant']);
  expect(parts('Crawl-delay: 0.5')).toEqual(['Crawl-delay=support', '0.5=constant']);
  expect(parts('Allow: {{ "#" }}')).toEqual(['Allow=keyword', '{{ "#" }}=variable']);
});
