import { cautionsForServerBlock } from '../../answers/cautions';
import { serverBlock as write } from '../../edits/serverBlock';
import { choose, Failure, FINE, readArguments, type Command } from '../command';
import { print, remark } from '../output';

export const run: Command = (args) => {
  const [server = '', ...tokens] = readArguments(args, {}).positionals;
  const result = write(choose('The server', server, ['nginx', 'apache']), tokens);
  if ('refused' in result) throw new Failure(result.refused);
  remark(cautionsForServerBlock(tokens).search);
  print(result.text);
  return Promise.resolve(FINE);
};
