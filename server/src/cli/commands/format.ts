import { applyEdits } from '../../edits/text/edit';
import { format as planFormat } from '../../edits/text/format';
import { UserError } from '../../userError';
import { command, FINDINGS, FINE, flag } from '../command';
import { FILE, readRobots, requireLossless, writeSource } from '../files';
import { print, printLines } from '../output';

export const format = command({
  summary: 'Print the formatted file',
  arguments: FILE,
  options: { check: flag('Fail if the file is not formatted'), write: flag('Write the file instead of printing it') },
  examples: ['robots.txt --write'],
  async run([path], options, host) {
    if (options.check && options.write) throw new UserError('Choose one of --check and --write.');
    const source = await readRobots(host, path!);
    if (source.program) throw new UserError(`${path} is source code, and is left to your own formatter.`);
    const text = applyEdits(source.analysis.file.text, planFormat(source.analysis));
    if (options.check) {
      const isFormatted = text === source.analysis.file.text;
      printLines([`${source.path} is ${isFormatted ? '' : 'not '}formatted.`]);
      return isFormatted ? FINE : FINDINGS;
    }
    requireLossless(source);
    if (options.write) await writeSource(host, source, text);
    else print(text);
    return FINE;
  },
});
