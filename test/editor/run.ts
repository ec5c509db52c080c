import { codeServerPath } from './codeServer';
import { runInEditor } from './launch';
import { runUserTests } from './user';

async function main() {
  await runInEditor('test/editor/suites/desktop.ts');
  await runInEditor('test/editor/suites/web.ts', { web: true });
  if (codeServerPath) await runUserTests();
  else console.log('The tests that press keys need code-server; see docs/development.md.');
}

main().then(
  () => process.exit(0),
  (error) => {
    console.error(error);
    process.exit(1);
  },
);
