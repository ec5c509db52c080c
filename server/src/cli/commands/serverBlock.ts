import { serverBlock as write } from '../../edits/serverBlock';
import { choose, Failure, FINE, readArguments, type Command } from '../command';

export const run: Command = (args) => {
  const [server = '', ...tokens] = readArguments(args, {}).positionals;
  const result = write(choose('The server', server, ['nginx', 'apache']), tokens);
  if ('refused' in result) throw new Failure(result.refused);
  process.stdout.write(result.text);
  return Promise.resolve(FINE);
};
