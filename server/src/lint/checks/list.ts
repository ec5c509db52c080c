// Every check. Their order makes no difference.

export { directiveName } from './line/directiveName';
export { invisibleCharacter } from './line/invisibleCharacter';
export { joinedLines } from './line/joinedLines';
export { pathSyntax } from './line/pathSyntax';
export { recordValue } from './line/recordValue';
export { sizeLimit } from './line/sizeLimit';
export { tokenName } from './line/tokenName';
export { wrongBytes } from './line/wrongBytes';
export { blockedAssets } from './meaning/blockedAssets';
export { companionGroups } from './meaning/companionGroups';
export { crawlDelay } from './meaning/crawlDelay';
export { crawlerFacts } from './meaning/crawlerFacts';
export { mergedGroups } from './meaning/mergedGroups';
export { needlessRule } from './meaning/needlessRule';
export { obsoleteDirective } from './meaning/obsoleteDirective';
export { repeatedGroup } from './meaning/repeatedGroup';
export { ruleOutsideGroup } from './meaning/ruleOutsideGroup';
export { searchAccess } from './meaning/searchAccess';
export { silenceComments } from './meaning/silenceComments';
export { sitemapAccess } from './meaning/sitemapAccess';
export { wholeFile } from './meaning/wholeFile';
export { wildcardRulesDropped } from './meaning/wildcardRulesDropped';
