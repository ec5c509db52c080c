import { join } from 'node:path';
import { version } from '../../../package.json';
import { ACTIONS } from '../protocol';
import { COULD_NOT_RUN, Failure, FINE, type Command } from './command';
import { HELP } from './help';
import { print, remark } from './output';

/** Each command is a bundle of its own, since Node's start-up grows with the code that it has to read. */
const BUNDLES = new Map([
  ...['check', 'test', 'access', 'diff', 'format', 'explain'].map((name) => [name, name] as const),
  ...ACTIONS.map((name) => [name, 'edit'] as const),
  ['server-block', 'serverBlock'],
]);

// eslint-disable-next-line @typescript-eslint/no-require-imports -- an import would be bundled into this file
const load = (bundle: string): unknown => require(join(__dirname, `${bundle}.js`));

async function run([name = '', ...args]: string[]): Promise<number> {
  if (name === '--version' || name === '-v') {
    print(`${version}\n`);
    return FINE;
  }
  if (name === 'help' || [name, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    print(HELP);
    return FINE;
  }
  if (name === 'lsp' || name === '--stdio') {
    const unknown = args.find((arg) => !/^(--stdio|--clientProcessId(=\d+)?|\d+)$/.test(arg));
    if (unknown !== undefined) throw new Failure(`Unknown option '${unknown}'. See robotstxt --help.`);
    load('server');
    return FINE;
  }
  const bundle = BUNDLES.get(name);
  if (!bundle)
    throw new Failure(`${name === '' ? 'Name a command' : `Unknown command "${name}"`}. See robotstxt --help.`);
  return (load(`commands/${bundle}`) as { run: Command }).run(args, name);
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
