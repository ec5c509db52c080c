// npm run test:editor -- [--screenshots DIR] [PART...]

import { parseArgs } from 'node:util';
import { codeServerPath } from './codeServer';
import { runInEditor } from './launch';
import { SESSIONS, takePictures } from './user';

const PARTS = {
  desktop: () => runInEditor('test/editor/suites/desktop.ts'),
  web: () => runInEditor('test/editor/suites/web.ts', { web: true }),
  ...(codeServerPath ? SESSIONS : {}),
};

/** Key presses race with VS Code's own focus changes. A fault of ours fails in a fresh window too. */
async function withSecondTry(part, run) {
  await run().catch((error) => {
    console.log(`${part}: ${error.message} Trying once more in a new window.`);
    return run();
  });
}

async function main() {
  const { positionals } = parseArgs({ options: { screenshots: { type: 'string' } }, allowPositionals: true });
  for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS))
    await withSecondTry(part, { ...PARTS, pictures: takePictures }[part]);
  if (!codeServerPath) console.log('The tests that press keys need code-server; see docs/development.md.');
}

main().then(
  () => process.exit(0),
  (error) => {
    console.error(error);
    process.exit(1);
  },
);
