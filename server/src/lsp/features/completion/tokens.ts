import { CompletionItemKind, CompletionItemTag, type CompletionItem } from 'vscode-languageserver';
import { byUse, CRAWLERS, labelsOf } from '../../../crawlers/catalogue';
import { PURPOSES, type Crawler } from '../../../crawlers/crawler';
import { isRecognised } from '../../../crawlers/recognised';
import { compliance } from '../../../reports/crawlerCard';
import { paragraphs } from '../../../reports/style';
import { WILDCARD } from '../../../syntax/tokens';
import { markup } from '../hover';
import { replaceValue, typedRange, type Cursor } from './cursor';
import { ranked, rankedBelowTyped } from './ranking';

/** How the typed text fits a token, best first. */
enum Fit {
  Whole,
  StartOfToken,
  StartOfOperatorOrPurpose,
  StartOfRetiredToken,
  Elsewhere,
  None,
}

function fitOf(query: string, token: string, crawler?: Crawler): Fit {
  const name = token.toLowerCase();
  const operator = crawler?.operator.toLowerCase() ?? '';
  const purpose = crawler ? PURPOSES[crawler.purpose].toLowerCase() : '';
  if (name === query) return Fit.Whole;
  if (name.startsWith(query)) return crawler?.retired ? Fit.StartOfRetiredToken : Fit.StartOfToken;
  // One word, such as "Monitor", is more likely a crawler of the user's own than a purpose.
  if (operator.startsWith(query) || (query.includes(' ') && purpose.startsWith(query)))
    return Fit.StartOfOperatorOrPurpose;
  return `${name} ${operator} ${purpose}`.includes(query) ? Fit.Elsewhere : Fit.None;
}

/** Whether text that begins a documented name is a name in its own right, as Sogou and AdsBot are. */
function standsAlone({ document, span }: Cursor, query: string): boolean {
  return (
    /(bot|spider|crawler)$/.test(query) ||
    isRecognised(query) ||
    document.analysis.records.some(
      ({ role, value, valueStart }) =>
        role === 'user-agent' && valueStart !== span.start && value.toLowerCase() === query,
    )
  );
}

function crawlerItem({ abilities }: Cursor, crawler: Crawler): CompletionItem {
  const who = labelsOf(crawler).join(' · ');
  return {
    label: crawler.token,
    labelDetails: { description: who },
    detail: who,
    documentation: markup(abilities, (style) => paragraphs(style.text(crawler.about), compliance(crawler, style))),
    tags: crawler.retired && [CompletionItemTag.Deprecated],
  };
}

export function tokenItems(cursor: Cursor): CompletionItem[] {
  const query = cursor.typed.toLowerCase();
  const offers: { item: CompletionItem; crawler?: Crawler }[] = [
    { item: { label: WILDCARD, detail: 'All other crawlers' } },
    ...(cursor.document.options.knownTokens ?? []).map((label) => ({ item: { label, detail: 'Your own token' } })),
    ...CRAWLERS.toSorted(byUse).map((crawler) => ({ item: crawlerItem(cursor, crawler), crawler })),
  ];
  const matches = offers
    .map(({ item, crawler }) => ({ item, fit: fitOf(query, item.label, crawler) }))
    .filter(({ fit }) => fit !== Fit.None)
    .sort((a, b) => a.fit - b.fit);
  const items = matches.map(({ item }): CompletionItem => ({
    ...item,
    kind: CompletionItemKind.Value,
    textEdit: replaceValue(cursor, item.label),
  }));
  const best = matches[0]?.fit ?? Fit.None;
  const isUnfinished = best > Fit.Whole && best < Fit.Elsewhere && !standsAlone(cursor, query);
  return isUnfinished ? ranked(items, cursor.typed) : rankedBelowTyped(items, cursor.typed, typedRange(cursor));
}
