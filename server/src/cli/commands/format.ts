import { applyEdits } from '../../edits/edit';
import { format as planFormat } from '../../edits/format';
import { Failure, FINDINGS, FINE, readArguments, type Command } from '../command';
import { readRobots, requireLossless, writeSource } from '../files';
import { print, printLines } from '../output';

export const run: Command = async (args) => {
  const { values, positionals } = readArguments(args, { check: { type: 'boolean' }, write: { type: 'boolean' } });
  if (positionals.length > 1) throw new Failure('format takes one file.');
  if (values.check && values.write) throw new Failure('Choose one of --check and --write.');
  const source = await readRobots(positionals[0]);
  const result = planFormat(source.analysis);
  if ('refused' in result) throw new Failure(`${source.path}: ${result.refused}`);

  const text = applyEdits(source.analysis.file.text, result.edits);
  if (values.check) {
    const isFormatted = text === source.analysis.file.text;
    printLines([`${source.path} is ${isFormatted ? '' : 'not '}formatted.`]);
    return isFormatted ? FINE : FINDINGS;
  }
  requireLossless(source);
  if (values.write) await writeSource(source, text);
  else print(text);
  return FINE;
};
