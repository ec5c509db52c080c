import { text } from '../../config/schema';
import { command, FINE, flag, single } from '../command';

export const lsp = command({
  summary: 'Serve the language server on standard input and output',
  arguments: {},
  options: {
    stdio: flag('Changes nothing; many editors pass it'),
    '--clientProcessId': single('ID', 'Stop when this process ends', text),
  },
  examples: [],
  async run() {
    await import('../../lsp/node');
    return FINE;
  },
});
