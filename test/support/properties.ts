import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { AGENTS, editRequest, PATHS, robotsFile } from './generators';
import {
  checkCompare,
  checkCrawlerActions,
  checkEdit,
  checkFixAll,
  checkFixes,
  checkFormat,
  checkParse,
} from './promises';

const holds = (broken) => assert.deepEqual(broken ?? [], []);

/** What must be true of any text. The quick tests and the fuzzer differ only in how many texts they try. */
export const propertiesOf = (texts) => ({
  'the parser keeps every character': fc.property(texts, (text) => holds(checkParse(text))),
  'block, slow and unblock keep the edit contract': fc.property(texts, editRequest, (text, request) =>
    holds(checkEdit(text, request, AGENTS, PATHS)),
  ),
  'fix-all changes nothing for crawlers, and settles': fc.property(texts, (text) =>
    holds(checkFixAll(text, AGENTS, PATHS)),
  ),
  'each fix removes its diagnostic, and does what its title says': fc.property(texts, (text) =>
    holds(checkFixes(text, AGENTS, PATHS, 3)),
  ),
  'each action on a User-agent line does what its title says': fc.property(texts, (text) =>
    holds(checkCrawlerActions(text, AGENTS, PATHS, 2)),
  ),
  'formatting changes nothing for crawlers, and settles': fc.property(texts, (text) =>
    holds(checkFormat(text, AGENTS, PATHS)),
  ),
  'compare misses no change, and its examples are true': fc.property(
    texts,
    fc.oneof(robotsFile, fc.nat(20)),
    (text, other) => {
      const changed =
        typeof other === 'string'
          ? other
          : text
              .split(/\r\n|\r|\n/)
              .toSpliced(other, 1)
              .join('\n');
      holds(checkCompare(text, changed, AGENTS, PATHS).broken);
    },
  ),
});
