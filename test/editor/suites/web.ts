import { everywhere } from './everywhere';
import { equal } from './harness';
import { runAll } from './runAll';

export const run = () =>
  runAll('web', {
    'this is the browser extension host': () => equal(typeof importScripts, 'function'),
    ...everywhere,
  });
