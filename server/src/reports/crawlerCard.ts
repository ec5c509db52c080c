import { crawlersOfOperator, findCrawler, labelsOf, spelling, tokensOf } from '../crawlers/catalogue';
import type { Crawler } from '../crawlers/crawler';
import { isRecognised } from '../crawlers/recognised';
import { TRAINING_TOKEN } from '../crawlers/training';
import { crawlersMeantBy } from '../crawlers/typedNames';
import { accessOf, followersIn } from '../engine/access';
import type { Analysis } from '../engine/analysis';
import { followsOptOut } from '../engine/optOut';
import { clipped, counted, listed } from '../english';
import { cutToken, WILDCARD } from '../syntax/tokens';
import { describeAccess, describeGroup, describePreference, statusInWords } from './describe';
import { bullets, paragraphs, type Style } from './style';

const OBEYS = { yes: 'obeys it', partial: 'obeys it, with exceptions', no: 'does not obey it' } as const;

/** A longer string would crowd out the rest of a hover. */
const LONGEST_USER_AGENT = 100;

const NO_WAY = 'we know of no way to tell its requests from fakes';

export function heading(crawler: Crawler, style: Style): string {
  const labels = labelsOf(crawler).map((label) => style.text(label));
  return [style.strong(crawler.token), ...labels, ...(crawler.retired ? ['retired'] : [])].join(' · ');
}

export function compliance({ obeysRobots, crawlDelay, crawlDelayMax }: Crawler, style: Style): string {
  const limit = crawlDelayMax === undefined ? '' : `, up to ${counted(crawlDelayMax, 'second')}`;
  const delay = crawlDelay === 'yes' ? `follows it${limit}` : crawlDelay === 'no' ? 'ignores it' : 'not documented';
  return `${style.strong('robots.txt:')} ${obeysRobots ? OBEYS[obeysRobots] : 'not documented'} · ${style.strong('Crawl-delay:')} ${delay}`;
}

export function verification(crawler: Crawler, style: Style): string {
  const { operator, reverseDns, ipRanges, ipRangesUrl, secondIpRangesUrl, asNumber } = crawler;
  if (crawler.controlOnly) return 'no request carries this name; it is only a switch in robots.txt';
  if (crawler.unverifiable)
    return style.text(`can't be verified: ${operator} publishes no user-agent string, addresses or reverse DNS`);
  const ways = [
    reverseDns && `reverse DNS under ${reverseDns.map((name) => style.code(name)).join(' or ')}`,
    ipRanges && `addresses in ${ipRanges.map((range) => style.code(range)).join(', ')}`,
    asNumber && `addresses in the network ${style.code(`AS${asNumber}`)}`,
    ipRangesUrl &&
      style.link(ipRangesUrl.endsWith('.json') ? 'JSON list of addresses' : 'list of addresses', ipRangesUrl),
    secondIpRangesUrl && style.link('second list', secondIpRangesUrl),
  ];
  return ways.filter(Boolean).join('; ') || NO_WAY;
}

export function inThisFile(analysis: Analysis, token: string, style: Style): string {
  if (analysis.file.dynamic && !analysis.origin)
    return `${style.strong('In this file:')} that depends on how the template renders.`;
  if (findCrawler(token)?.isPreference)
    return `${style.strong('In this file:')} ${style.text(describePreference(analysis))}.`;
  const access = accessOf(analysis, token);
  const followers = access.chosen.via === 'own' ? tokensOf(followersIn(analysis, token)) : [];
  const sentences = [
    `${describeAccess(access)}.`,
    `It follows ${describeGroup(access.chosen, token)}.`,
    followers.length > 0 && `So ${followers.length === 1 ? 'does' : 'do'} ${listed(followers)}.`,
    followsOptOut(analysis, spelling(token)) &&
      `The ${TRAINING_TOKEN.token} group still opts the site out of its AI training.`,
    access.status !== 'free' && findCrawler(token)?.obeysRobots === 'no' && 'But it does not obey robots.txt.',
  ];
  return `${style.strong(`In this file: ${statusInWords(access)}`)} ${style.text(sentences.filter(Boolean).join(' '))}`;
}

function relatives(crawler: Crawler, style: Style): string | undefined {
  const { token, companion, replacedBy, fallsBackTo, seeAlso } = crawler;
  const others = (seeAlso ?? tokensOf(crawlersOfOperator(crawler.operator))).filter(
    (other) => ![token, companion, replacedBy].includes(other),
  );
  const code = (tokens: readonly string[]): string =>
    listed(
      tokens.map((each) => style.code(each)),
      4,
    );
  const parts = [
    companion && `${code([companion])} (write one group for each)`,
    replacedBy && `replaced by ${code([replacedBy])}`,
    fallsBackTo && `follows the ${code(fallsBackTo)} rules if it has none`,
    crawler.ignoresWildcardGroup && `ignores the ${code([WILDCARD])} group`,
    others.length > 0 && code(others),
  ].filter(Boolean);
  return parts.length > 0 ? `${style.strong('Related:')} ${parts.join('; ')}` : undefined;
}

function provenance({ docsUrl, sourceUrl, secondHand }: Crawler, style: Style): string | undefined {
  if (docsUrl)
    return secondHand && 'These details come from other websites. We have not checked them against the official page.';
  return `We know of no official page about it, so these details are unconfirmed.${sourceUrl ? ` ${style.link('Unofficial source', sourceUrl)}` : ''}`;
}

/** Everything that helps a person decide about one token, the most wanted first. */
export function crawlerCard(
  token: string,
  analysis: Analysis | undefined,
  style: Style,
  knownTokens: readonly string[] = [],
  traffic?: string,
): string {
  const status = paragraphs(analysis && inThisFile(analysis, token, style), traffic);
  const crawler = findCrawler(token);
  if (!crawler) return paragraphs(undocumented(token, style, knownTokens), status);
  const { userAgent, blockEffect, docsUrl, notes = [] } = crawler;
  const sends = userAgent && userAgent.length <= LONGEST_USER_AGENT ? `sends ${style.code(userAgent)}; ` : '';
  const cut = cutToken(crawler.token);
  return paragraphs(
    heading(crawler, style) + (docsUrl ? ` · ${style.link('Documentation', docsUrl)}` : ''),
    style.text(crawler.about),
    status,
    bullets(
      blockEffect && `${style.strong('If blocked:')} ${style.text(blockEffect)}`,
      !crawler.isPreference && (crawler.obeysRobots ?? crawler.crawlDelay) && compliance(crawler, style),
      verification(crawler, style) !== NO_WAY && `${style.strong('Verify:')} ${sends}${verification(crawler, style)}`,
      ...notes.map((note) => style.text(note)),
      cut !== crawler.token &&
        `Crawlers and tools that use Google's robots.txt code cut this name short, to ${style.code(cut)}.`,
      relatives(crawler, style),
    ),
    provenance(crawler, style),
  );
}

function undocumented(token: string, style: Style, knownTokens: readonly string[]): string {
  const name = style.code(clipped(token));
  if (token === WILDCARD)
    return `${name} stands for every crawler that has no group of its own. Some, such as AdsBot-Google, ignore it.`;
  if (knownTokens.some((known) => known.toLowerCase() === token.toLowerCase()))
    return `${name} is in your own list of tokens.`;
  const meant = crawlersMeantBy(token).map((each) => style.code(each));
  if (meant.length > 0) return `${name} is not a documented token. Did you mean ${meant.join(' or ')}?`;
  return isRecognised(token)
    ? `${name} is a recognised crawler name, with no verified documentation.`
    : `${name} is an unknown token.`;
}
