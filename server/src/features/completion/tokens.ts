import { CompletionItemKind, CompletionItemTag, type CompletionItem } from 'vscode-languageserver';
import { compliance } from '../../answers/crawlerCard';
import { paragraphs } from '../../answers/style';
import { byUse, CRAWLERS } from '../../crawlers/catalogue';
import { PURPOSES } from '../../crawlers/crawler';
import { WILDCARD } from '../../syntax/tokens';
import { markup } from '../hover';
import { inOrder, replaceValue, type Place } from './place';

export function tokenItems(place: Place): CompletionItem[] {
  const documented = CRAWLERS.toSorted(byUse).map((crawler): CompletionItem => {
    const who = `${crawler.operator} · ${PURPOSES[crawler.purpose]}`;
    return {
      label: crawler.token,
      labelDetails: { description: who },
      detail: who,
      documentation: markup(place.abilities, (style) =>
        paragraphs(style.text(crawler.about), compliance(crawler, style)),
      ),
      filterText: `${crawler.token} ${crawler.operator} ${PURPOSES[crawler.purpose]}`,
      tags: crawler.retired && [CompletionItemTag.Deprecated],
    };
  });
  const own = (place.document.options.knownTokens ?? []).map((label) => ({ label, detail: 'Your own token' }));
  const items: CompletionItem[] = [
    { label: WILDCARD, detail: 'Every crawler without a group of its own' },
    ...own,
    ...documented,
  ];
  const { range } = replaceValue(place, '');
  // Fuzzy matching would let Enter replace a name that we do not know with an unrelated one.
  const typed = place.typed.toLowerCase();
  const matching = items.filter(({ label, filterText = label }) => filterText.toLowerCase().includes(typed));
  return matching.map((item, position) => ({
    ...item,
    kind: CompletionItemKind.Value,
    preselect: item.label.toLowerCase() === typed || undefined,
    sortText: inOrder(position),
    textEdit: { range, newText: place.lead + item.label },
  }));
}
