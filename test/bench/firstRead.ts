// Reads the site in the given folder. It runs bundled, as the server does.

import { Parser } from 'htmlparser2';
import { readdirSync, readFileSync } from 'node:fs';
import { SiteReader } from '../../server/src/inputs/site/reader';
import { nodeHost } from '../../server/src/node/host';
import { atMost, printRow, timeInTurns } from './measure';

const root = nodeHost.absolute(process.argv[2]);

function barePass(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) barePass(path);
    else if (/\.(html|xml)$/.test(path))
      new Parser({ onopentag() {} }, { xmlMode: path.endsWith('.xml') }).end(readFileSync(path, 'utf8'));
  }
}

async function firstRead() {
  const reader = new SiteReader(nodeHost, { folder: root, label: 'dist', kind: 'built' });
  await reader.read();
  reader.site(undefined);
}

timeInTurns([() => barePass(root), firstRead], 5, 1).then(([bare, ours]) => {
  printRow('A bare htmlparser2 pass over 10,000 pages and their sitemaps', atMost(bare));
  printRow('The first read of them', `${atMost(ours)}, ${atMost(ours / bare, 1.5, ' times')}`);
});
