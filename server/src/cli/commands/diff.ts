import { changes } from '../../reports/changes';
import { STDIN } from '../../inputs/host';
import { UserError } from '../../userError';
import { command, FINDINGS, FINE, FORMAT } from '../command';
import { readRobots } from '../files';
import { printJson, printLines, remark } from '../output';

export const diff = command({
  summary: 'Show who gains or loses access',
  arguments: { '<old>': 'The earlier robots.txt, or - for standard input', '<new>': 'The later one' },
  options: { format: FORMAT },
  examples: ['old.txt robots.txt'],
  async run(paths, { format }, host) {
    if (paths.every((path) => path === STDIN)) throw new UserError('Only one of the two files can be standard input.');
    const [before, after] = [await readRobots(host, paths[0]!), await readRobots(host, paths[1]!)];
    const { rows, summary, caveat, ...result } = changes(before.analysis, after.analysis);
    const numbered = rows.map((row) => ({ ...row, line: row.line === undefined ? undefined : row.line + 1 }));
    const inWords = ({ kind, who, what, url, line }: (typeof numbered)[number]): string =>
      `${kind}  ${who}: ${what}${line ? ` (line ${line})` : ''}${url === undefined ? '' : `. Example: ${url}`}`;
    if (format === 'json') printJson({ ...result, rows: numbered });
    else printLines([...numbered.map(inWords), summary]);
    remark(caveat);
    return rows.length > 0 || !result.exact ? FINDINGS : FINE;
  },
});
