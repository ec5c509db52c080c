import type { Check, Code } from './check';
import { companionGroups } from './companionGroups';
import { crawlDelay } from './crawlDelay';
import { crawlerFacts } from './crawlerFacts';
import { directiveName } from './directiveName';
import { incomplete } from './incomplete';
import { invisibleCharacter } from './invisibleCharacter';
import { joinedLines } from './joinedLines';
import { mergedGroups } from './mergedGroups';
import { needlessRule } from './needlessRule';
import { obsoleteDirective } from './obsoleteDirective';
import { pathSyntax } from './pathSyntax';
import { recordValue } from './recordValue';
import { repeatedGroup } from './repeatedGroup';
import { ruleOutsideGroup } from './ruleOutsideGroup';
import { searchAccess } from './searchAccess';
import { tokenName } from './tokenName';
import { foreignText, naming, size, wrongBytes } from './wholeFile';
import { wildcardRulesDropped } from './wildcardRulesDropped';

/** In order: a line that an earlier check has claimed is left alone by the later ones. */
export const CHECKS: readonly Check[] = [
  foreignText,
  size,
  wrongBytes,
  naming,
  invisibleCharacter,
  joinedLines,
  directiveName,
  obsoleteDirective,
  recordValue,
  pathSyntax,
  tokenName,
  crawlDelay,
  crawlerFacts,
  companionGroups,
  ruleOutsideGroup,
  mergedGroups,
  repeatedGroup,
  searchAccess,
  needlessRule,
  wildcardRulesDropped,
  incomplete,
];

export const CODES: readonly Code[] = CHECKS.flatMap((check) => check.codes);
