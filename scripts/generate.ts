import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import manifest from '../package.json';
import { configSchema, configuration, diagnosticsPage, filenamePatterns } from './generated';

const languages = manifest.contributes.languages.map((language) => ({ ...language, filenamePatterns }));
const contributes = { ...manifest.contributes, languages, configuration };
writeFileSync('package.json', JSON.stringify({ ...manifest, contributes }, undefined, 2));
writeFileSync('docs/diagnostics.md', diagnosticsPage);
writeFileSync('syntaxes/config.schema.json', JSON.stringify(configSchema));
execSync('npx prettier --write package.json syntaxes/config.schema.json', { stdio: 'inherit' });
