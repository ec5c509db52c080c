import { CommanderError, Option, Command as Parser } from 'commander';
import { version } from '../../../package.json';
import { asTypedPath, nodeHost } from '../node/host';
import { messageOf, UserError } from '../userError';
import { COULD_NOT_RUN, FINE, type Command, type Trailing } from './command';
import { COMMANDS } from './commands/list';
import { print, remark } from './output';

const NOTES = `
Run "robotstxt COMMAND --help" for its options and examples.
A file named - is standard input. Nothing is written without --fix or --write.
Exit status: 0 fine; 1 findings, changes or a failed expectation; 2 could not run.`;

const flagOf = (key: string): string =>
  key.startsWith('--') ? key : `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** The parser forgets where arguments stood among the options. The first is the file, wherever it stands. */
function trailingIn(parser: Parser, words: readonly string[]): Trailing[] {
  const trailing: Trailing[] = [];
  let last: Omit<Trailing, 'word'> | undefined;
  let count = 0;
  for (let at = 0; at < words.length && words[at] !== '--'; at++) {
    const word = words[at]!;
    const [, flag, joined] = /^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (flag !== undefined) {
      const takesValue = parser.options.some(({ long, required }) => long === flag && required);
      last = takesValue ? { flag, value: joined ?? words[++at]! } : undefined;
    } else if (count++ === 0) last = undefined;
    else if (last) trailing.push({ ...last, word });
  }
  return trailing;
}

function declare(program: Parser, name: string, command: Command, words: readonly string[]): void {
  const parser = program.command(name).description(command.summary);
  for (const [usage, help] of Object.entries(command.arguments)) parser.argument(usage, help);
  const readers = Object.entries(command.options).map(([key, option]) => {
    const given: string[] = [];
    const spelt = new Option(flagOf(key) + (option.placeholder ? ` <${option.placeholder}>` : ''), option.help);
    // To commander, --no-site would be a value of --site.
    spelt.negate = false;
    parser.addOption(spelt).on(`option:${spelt.name()}`, (value?: string) => {
      // An empty shell variable leaves the next option in the place of the value.
      if (value?.startsWith('--')) throw new UserError(`${flagOf(key)} needs a value, and ${value} is an option.`);
      given.push(value ?? '');
    });
    return (): [string, unknown] => [key, option.read(given, flagOf(key))];
  });
  const examples = command.examples.map((example) => `  robotstxt ${name} ${example}`);
  if (examples.length > 0) parser.addHelpText('after', `\nExamples:\n${examples.join('\n')}`);
  parser.action(async () => {
    const options = Object.fromEntries(readers.map((read) => read()));
    process.exitCode = await command.run(parser.args, options, nodeHost, trailingIn(parser, words));
  });
}

async function main(typed: readonly string[]): Promise<void> {
  const args = typed[0] === '--stdio' ? ['lsp', ...typed] : typed;
  const [name] = args;
  if (name === undefined) throw new UserError('Name a command. See robotstxt --help.');
  const isCommand = Object.hasOwn(COMMANDS, name);
  const program = new Parser('robotstxt')
    .version(version, '-v, --version', 'Print the version')
    .helpOption('-h, --help', 'Print this help')
    .helpCommand('help [command]', 'Print the help of a command')
    .addHelpText('after', NOTES)
    .enablePositionalOptions()
    .configureOutput({ writeOut: print, outputError: () => undefined })
    .exitOverride();
  for (const [each, load] of Object.entries(COMMANDS))
    if (!isCommand || each === name) declare(program, each, await load(), args.slice(1));
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === FINE) return;
    const cause = error.message
      .replace(/^error: /, '')
      .replace('\n', ' ')
      .replace(/\.$/, '');
    throw new UserError(`${cause}. See robotstxt ${isCommand ? `${name} ` : ''}--help.`);
  }
}

// A reader such as `head` may close the pipe early; that is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  remark(`robotstxt: ${error.message}`);
  process.exit(COULD_NOT_RUN);
});

main(process.argv.slice(2).map(asTypedPath)).catch((error: unknown) => {
  remark(`robotstxt: ${messageOf(error)}`);
  process.exitCode = COULD_NOT_RUN;
});
