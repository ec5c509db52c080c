// SARIF 2.1.0, which code scanning services read.

import { isAbsolute, relative } from 'node:path';
import { version } from '../../../package.json';
import { isAddress } from '../inputs/host';
import { CODES } from '../lint/checks';
import type { CheckedFile } from './checkRun';

const LEVELS = { error: 'error', warning: 'warning', information: 'note', hint: 'note' } as const;

/** Services look files up from the root of the repository, where the command runs. */
const uriOf = (path: string): string =>
  isAddress(path)
    ? path
    : (isAbsolute(path) ? relative('.', path) : path).split(/[\\/]/).map(encodeURIComponent).join('/');

export function asSarif(files: readonly CheckedFile[], hasFailed: boolean): object {
  const used = new Set(files.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code)));
  const rules = CODES.filter(({ code }) => used.has(code)).map(({ code, severity, description }) => ({
    id: code,
    shortDescription: { text: code.replaceAll('-', ' ') },
    fullDescription: { text: description },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = files.flatMap(({ path, diagnostics }) =>
    diagnostics.map(({ code, severity, message, line, column, endColumn }) => ({
      ruleId: code,
      level: LEVELS[severity],
      // `[text](target)` would be a link, and `{0}` a placeholder.
      message: { text: message.replace(/[[\]](?=.*\]\()|\](?=\()/g, '\\$&').replace(/\{\d+\}/g, '{$&}') },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: uriOf(path) },
            region: { startLine: line, startColumn: column, endColumn },
          },
        },
      ],
    })),
  );
  const notifications = files.flatMap(({ unread }) => (unread ? { level: 'warning', message: { text: unread } } : []));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'robotstxt', version, rules } },
        columnKind: 'utf16CodeUnits',
        invocations: [{ executionSuccessful: !hasFailed, toolExecutionNotifications: notifications }],
        results,
      },
    ],
  };
}
