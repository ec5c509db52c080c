import { CompletionItemKind, type CompletionItem } from 'vscode-languageserver';
import { findCrawler } from '../../../crawlers/catalogue';
import { delayLines } from '../../../engine/groups';
import { directiveCard } from '../../../reports/lineCard';
import * as directives from '../../../syntax/directives';
import { nameSpan, type Line } from '../../../syntax/line';
import { namedToken } from '../../../syntax/tokens';
import { markup } from '../hover';
import type { Abilities, OpenDocument } from '../openDocument';
import { continuing, inOrder } from './cursor';
import { containing, rankedBelowTyped } from './ranking';
import { starterItems } from './starters';

const {
  ALLOW,
  CLEAN_PARAM,
  CONTENT_SIGNAL,
  CONTENT_USAGE,
  CRAWL_DELAY,
  DISALLOW,
  LICENSE,
  REQUEST_RATE,
  SITEMAP,
  USER_AGENT,
} = directives;

const WITH_SUGGESTED_VALUES = [USER_AGENT, SITEMAP, CONTENT_SIGNAL, CONTENT_USAGE];

function fittingDirectives({ analysis }: OpenDocument, line: Line): directives.Directive[] {
  const group = analysis.standard.grouping.groups.findLast(({ agents }) => agents[0]!.index < line.index);
  if (!group) return [USER_AGENT, SITEMAP, LICENSE];
  const names = (pattern: RegExp): boolean => group.agents.some((agent) => pattern.test(agent.value));
  const takesDelay =
    delayLines(group).every((delay) => delay === line) &&
    group.agents.some((agent) => findCrawler(namedToken(agent.value))?.crawlDelay !== 'no');
  const inGroup = [
    DISALLOW,
    ALLOW,
    ...(takesDelay ? [CRAWL_DELAY] : []),
    CONTENT_SIGNAL,
    CONTENT_USAGE,
    ...(names(/^yandex/i) ? [CLEAN_PARAM] : []),
    ...(names(/^seznam/i) ? [REQUEST_RATE] : []),
  ];
  const startsParagraph = analysis.file.lines[line.index - 1]?.kind === 'blank';
  return startsParagraph ? [USER_AGENT, SITEMAP, ...inGroup, LICENSE] : [...inGroup, USER_AGENT, SITEMAP, LICENSE];
}

export function directiveItems(
  document: OpenDocument,
  line: Line,
  offset: number,
  abilities: Abilities,
): CompletionItem[] {
  const { text, records } = document.analysis.file;
  const start = Math.min(offset, line.contentStart);
  const wordEnd = line.hasColon ? nameSpan(line).end : start + text.slice(start, line.commentStart).search(/\s|$/);
  if (offset > wordEnd && line.kind !== 'blank') return [];
  const range = document.range({ start, end: Math.max(offset, wordEnd) });

  const items = fittingDirectives(document, line).map((directive): CompletionItem => ({
    label: directive.name,
    kind: CompletionItemKind.Keyword,
    documentation: markup(abilities, (style) => directiveCard(directive, style)),
    textEdit: { range, newText: line.hasColon ? directive.name : `${directive.name}: ` },
    command: !line.hasColon && WITH_SUGGESTED_VALUES.includes(directive) ? continuing(abilities) : undefined,
  }));
  const offered = records.length === 0 ? [...starterItems(range, abilities), ...items] : items;

  const typed = text.slice(start, offset);
  const query = typed.toLowerCase();
  // The editor's fuzzy filter may have an unfinished name, so that "ua" finds User-agent.
  if (!directives.DIRECTIVES.some(({ name }) => name.toLowerCase() === query))
    return offered.map((item, position) => ({ ...item, sortText: inOrder(position) }));
  const matching = containing(offered, query, ({ label }) => label);
  return rankedBelowTyped(matching, typed, document.range({ start, end: offset }));
}
