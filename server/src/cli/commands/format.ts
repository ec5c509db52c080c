import { applyEdits } from '../../edits/text/edit';
import { format as planFormat } from '../../edits/text/format';
import { UserError } from '../../userError';
import { command, FINDINGS, FINE, flag } from '../command';
import { FILE, readRobots, requireLossless, writeInput } from '../files';
import { print, printLines } from '../output';

export const format = command({
  summary: 'Print the formatted file',
  arguments: FILE,
  options: { check: flag('Fail if the file is not formatted'), write: flag('Write the file instead of printing it') },
  examples: ['robots.txt --write'],
  async run([path], options, host) {
    if (options.check && options.write) throw new UserError('Choose one of --check and --write.');
    const input = await readRobots(host, path!);
    const { written } = input.source;
    if (!written) throw new UserError(`${path} is source code, and is left to your own formatter.`);
    const text = applyEdits(written.file.text, planFormat(written));
    if (options.check) {
      const isFormatted = text === written.file.text;
      printLines([`${input.path} is ${isFormatted ? '' : 'not '}formatted.`]);
      return isFormatted ? FINE : FINDINGS;
    }
    requireLossless(input);
    if (options.write) await writeInput(host, input, text);
    else print(text);
    return FINE;
  },
});
