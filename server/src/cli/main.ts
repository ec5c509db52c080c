import { join } from 'node:path';
import { version } from '../../../package.json';
import { COULD_NOT_RUN, Failure, FINE, type Command } from './command';
import { remark } from './output';

const editing = (action: 'block' | 'slow' | 'unblock') => async (): Promise<Command> =>
  (await import('./commands/edit')).edit(action);

// Each command loads only its own code, which keeps start-up short.
const COMMANDS = new Map<string, () => Promise<Command>>([
  ['check', async () => (await import('./commands/check')).check],
  ['test', async () => (await import('./commands/test')).test],
  ['access', async () => (await import('./commands/access')).access],
  ['diff', async () => (await import('./commands/diff')).diff],
  ['block', editing('block')],
  ['slow', editing('slow')],
  ['unblock', editing('unblock')],
  ['format', async () => (await import('./commands/format')).format],
  ['explain', async () => (await import('./commands/explain')).explain],
  ['server-block', async () => (await import('./commands/serverBlock')).serverBlock],
]);

async function run([name, ...args]: string[]): Promise<number> {
  if (name === '--version' || name === '-v') {
    process.stdout.write(`${version}\n`);
    return FINE;
  }
  if (name === 'help' || [name, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    process.stdout.write((await import('./help')).HELP);
    return FINE;
  }
  if (name === 'lsp' || name === '--stdio') {
    const unknown = args.find((arg) => !/^(--stdio|--clientProcessId(=\d+)?|\d+)$/.test(arg));
    if (unknown !== undefined) throw new Failure(`Unknown option '${unknown}'. See robotstxt --help.`);
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- the server is a bundle of its own
    require(join(__dirname, 'server.js'));
    return FINE;
  }
  const load = COMMANDS.get(name ?? '');
  if (!load)
    throw new Failure(`${name === undefined ? 'Name a command' : `Unknown command "${name}"`}. See robotstxt --help.`);
  return (await load())(args);
}

// A reader such as `head` may close the pipe early; that is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  remark(`robotstxt: ${error.message}`);
  process.exit(COULD_NOT_RUN);
});

run(process.argv.slice(2)).then(
  (status) => (process.exitCode = status),
  (error: unknown) => {
    remark(`robotstxt: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = COULD_NOT_RUN;
  },
);
