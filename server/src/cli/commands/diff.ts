import { changes } from '../../answers/changes';
import { Failure, FINDINGS, FINE, FORMAT_OPTION, readArguments, wantsJson, type Command } from '../command';
import { readRobots, STDIN } from '../files';
import { printJson, printLines, remark } from '../output';

export const run: Command = async (args) => {
  const { values, positionals } = readArguments(args, FORMAT_OPTION);
  const json = wantsJson(values.format);
  if (positionals.length !== 2) throw new Failure('diff takes two files: OLD and NEW.');
  if (positionals.every((path) => path === STDIN))
    throw new Failure('Only one of the two files can be standard input.');
  const [before, after] = [await readRobots(positionals[0]), await readRobots(positionals[1])];
  const { rows, summary, caveat, ...result } = changes(before.analysis, after.analysis);
  if (json) printJson(result);
  else
    printLines([
      ...rows.map(
        ({ kind, who, what, url }) => `${kind}  ${who}: ${what}${url === undefined ? '' : `. Example: ${url}`}`,
      ),
      summary,
    ]);
  remark(caveat);
  return rows.length > 0 ? FINDINGS : FINE;
};
