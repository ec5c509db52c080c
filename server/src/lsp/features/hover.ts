import type { Hover, MarkupContent, Position } from 'vscode-languageserver';
import { findCrawler } from '../../crawlers/catalogue';
import { crawlersMeantBy } from '../../crawlers/typedNames';
import type { Log } from '../../inputs/log/log';
import { crawlerCard } from '../../reports/crawlerCard';
import { delayCard, directiveCard, patternCard } from '../../reports/lineCard';
import { reachCard, reachFinder } from '../../reports/ruleReach';
import { MARKDOWN, paragraphs, PLAIN, type Style } from '../../reports/style';
import { trafficCard } from '../../reports/traffic/report';
import { isRule, nameSpan, valueSpan, type Line } from '../../syntax/line';
import { namedToken, WILDCARD } from '../../syntax/tokens';
import type { Abilities, OpenDocument } from './openDocument';

export function markup({ markdown }: Abilities, write: (style: Style) => string): MarkupContent {
  return markdown ? { kind: 'markdown', value: write(MARKDOWN) } : { kind: 'plaintext', value: write(PLAIN) };
}

export function hover(document: OpenDocument, position: Position, abilities: Abilities, log?: Log): Hover | null {
  const line = document.lineAt(position);
  const offset = document.offsetAt(position);
  const directive = line?.directive;
  if (!line || !directive || offset < line.contentStart || offset > line.contentEnd) return null;

  const onName = offset < line.valueStart || line.value === '';
  if (!onName && line.templated) return null;
  const contents = markup(abilities, (style) => {
    if (!onName) return valueCard(document, line, style, log) ?? directiveCard(directive, style);
    return paragraphs(
      directiveCard(directive, style),
      isRule(line.role) && line.value === '' && patternCard(line, style),
    );
  });
  return { contents, range: document.range(onName ? nameSpan(line) : valueSpan(line)) };
}

function valueCard(
  { analysis, options }: OpenDocument,
  line: Line,
  style: Style,
  log: Log | undefined,
): string | undefined {
  if (isRule(line.role)) {
    const site = options.surroundings?.site;
    const reach = site && reachFinder(analysis, site)(line);
    return paragraphs(patternCard(line, style), site && reach && reachCard(reach, site, style));
  }
  if (line.role !== 'user-agent') return delayCard(line);
  const token = namedToken(line.value);
  const traffic = log && token !== WILDCARD ? trafficCard(log, token, style) : undefined;
  // "In this file: blocked" would seem to be about the crawler that was meant.
  const isMisspelt = !findCrawler(token) && crawlersMeantBy(token).length > 0;
  return token ? crawlerCard(token, isMisspelt ? undefined : analysis, style, options.knownTokens, traffic) : undefined;
}
