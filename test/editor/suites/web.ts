import { everywhere } from './everywhere';
import { checkProblems, equal } from './harness';
import { runAll } from './runAll';

export const run = () =>
  runAll(
    'web',
    {
      'this is the browser extension host': () => equal(typeof importScripts, 'function'),
      ...everywhere,
    },
    checkProblems,
  );
