import js from '@eslint/js';
import tseslint from 'typescript-eslint';

// Each layer may import only those before it.
const LAYERS = [
  'syntax',
  'crawlers',
  'engine',
  'edits',
  'sources',
  'inputs',
  'lint',
  'reports',
  'config',
  'project',
  'node',
  'lsp',
  'cli',
];

const restrict = (files, patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

const layerRules = LAYERS.map((layer, position) => {
  const later = LAYERS.slice(position + 1).map((name) => ({
    regex: `^(\\.\\./)+${name}(/|$)`,
    message: `${layer} comes before ${name}.`,
  }));
  const knowsLsp = layer === 'lsp';
  const knowsNode = layer === 'node' || layer === 'cli';
  return restrict(
    [`server/src/${layer}/**`],
    [
      ...later,
      ...(knowsLsp ? [] : [{ regex: '^vscode', message: `${layer} knows nothing of LSP or VS Code.` }]),
      ...(knowsNode ? [] : [{ regex: '^node:', message: `${layer} also runs in the browser.` }]),
    ],
  );
});

export default tseslint.config(
  { ignores: ['dist', '.cache', '.vscode-test'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['client/**/*.ts', 'server/**/*.ts', 'scripts/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['scripts/*.mjs'], languageOptions: { globals: { process: 'readonly' } } },
  ...layerRules,
  restrict(['client/**'], [{ regex: 'server/src/(?!protocol$)', message: 'The client sees only protocol.ts.' }]),
);
