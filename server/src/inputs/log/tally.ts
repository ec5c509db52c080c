// All that is kept of a log. Its memory has a bound, past which details become samples and totals stay exact.

import { claimOf, isFromUsersMachine, type Claim } from '../../crawlers/claims';
import { pathOf, startsAsUrl } from '../../engine/matching/url';
import { NetworkSample } from './networks';
import { noteVisit, PathCounts, type Visits } from './pathCounts';
import { copyOf, given, type LogRequest } from './request';
import { minuteOf, Timeline } from './timeline';

const MOST_DETAIL_BYTES = 40_000_000;
const MOST_REMEMBERED_CHARACTERS = 3_000_000;
const MOST_UNKNOWN = 1000;
const MOST_SENDERS = 100_000;
const LONGEST_SENDER = 200;
/** Web servers refuse longer ones. */
const LONGEST_PATH = 8192;
const MOST_HOSTS = 20;
const MOST_VISITOR_TIMELINE_BYTES = 1_000_000;
/** 444 is nginx's way to hang up. */
const REJECTIONS = new Set([401, 403, 406, 418, 429, 444, 451]);

export const isRobotsTxt = (path: string): boolean => path === '/robots.txt' || path.startsWith('/robots.txt?');

export interface Sum {
  requests: number;
  bytes: number;
}

export class CrawlerTally implements Sum {
  requests = 0;
  bytes = 0;
  clientErrors = 0;
  serverErrors = 0;
  readsRobots = false;
  /** To anything but /robots.txt. Unlike those of the paths, they are never a sample. */
  readonly visits: Visits = { last: 0, lastServed: 0 };
  readonly paths = new PathCounts();
  readonly timeline = new Timeline();
  /** Requests by the peer's address and, after a space, the forwarded ones. Only of documented crawlers. */
  readonly senders = new Map<string, number>();

  constructor(
    readonly claim: Claim,
    /** Its earlier requests may have been put with the rare bots. */
    readonly mayLackSome: boolean,
  ) {}
}

export class Tally implements Sum {
  requests = 0;
  bytes = 0;
  from = Infinity;
  to = -Infinity;
  withAgent = 0;
  withBytes = 0;
  readonly visitors: Sum = { requests: 0, bytes: 0 };
  /** Those of unknown names that had to make room. */
  readonly rareBots: Sum = { requests: 0, bytes: 0 };
  /** By the token in lower case. */
  readonly crawlers = new Map<string, CrawlerTally>();
  readonly visitorNetworks = new NetworkSample();
  readonly visitorTimeline = new Timeline();
  readonly robotsAnswers = { served: 0, missing: 0 };
  readonly hosts = new Set<string>();
  private readonly byAgent = new Map<string, CrawlerTally | null>();
  private lastAgent: string | undefined;
  private lastCrawler: CrawlerTally | null = null;
  private agentCharacters = 0;
  private detailBytes = 0;
  private unknownCount = 0;
  private senderCount = 0;

  /** Crawlers asked for /robots.txt, and never got one. */
  get lacksRobots(): boolean {
    return this.robotsAnswers.missing > 0 && this.robotsAnswers.served === 0;
  }

  get isLarge(): boolean {
    return this.detailBytes > MOST_DETAIL_BYTES / 2;
  }

  add(request: LogRequest): void {
    const { time, userAgent, bytes = 0 } = request;
    this.requests++;
    this.bytes += bytes;
    if (time < this.from) this.from = time;
    if (time > this.to) this.to = time;
    if (request.bytes !== undefined) this.withBytes++;
    if (given(userAgent)) this.withAgent++;
    // A visitor's requests come in runs.
    if (userAgent !== this.lastAgent) this.lastCrawler = userAgent ? this.crawlerOf(userAgent) : null;
    this.lastAgent = userAgent;
    const crawler = this.lastCrawler;
    const sum = crawler ?? this.visitors;
    sum.requests++;
    sum.bytes += bytes;
    if (!crawler) return this.addVisitor(request);
    const { status = 0, target } = request;
    if (status >= 500) crawler.serverErrors++;
    else if (status >= 400) crawler.clientErrors++;
    this.detailBytes += crawler.timeline.add(time);
    if (target.charCodeAt(0) === 47 || startsAsUrl(target)) {
      const path = pathOf(target).slice(0, LONGEST_PATH);
      const minute = minuteOf(time);
      const isRejected = status > 400 && REJECTIONS.has(status);
      this.detailBytes += crawler.paths.add(path, bytes, minute, isRejected);
      if (isRobotsTxt(path)) {
        crawler.readsRobots = true;
        if (status === 404) this.robotsAnswers.missing++;
        else if (status === 200 || status === 304) this.robotsAnswers.served++;
      } else noteVisit(crawler.visits, minute, isRejected);
    }
    if (this.detailBytes > MOST_DETAIL_BYTES) this.makeRoom();
    if (crawler.claim.tier === 'documented' && !isFromUsersMachine(userAgent!)) this.addSender(crawler, request);
  }

  private addVisitor(request: LogRequest): void {
    const { visitorTimeline: timeline } = this;
    this.visitorNetworks.add(request);
    if (timeline.add(request.time) > 0 && timeline.size > MOST_VISITOR_TIMELINE_BYTES) timeline.thin();
  }

  private addSender({ senders }: CrawlerTally, request: LogRequest): void {
    const { peer = '', forwarded, host } = request.route();
    if (host && this.hosts.size < MOST_HOSTS)
      this.hosts.add(
        copyOf(
          host
            .slice(0, 100)
            .toLowerCase()
            .replace(/^www\.|:\d+$/g, ''),
        ),
      );
    const sender = forwarded ? `${peer} ${forwarded}` : peer;
    const count = senders.get(sender);
    if (count) senders.set(sender, count + 1);
    else if (sender.length <= LONGEST_SENDER && this.senderCount++ < MOST_SENDERS) senders.set(copyOf(sender), 1);
  }

  private crawlerOf(userAgent: string): CrawlerTally | null {
    let crawler = this.byAgent.get(userAgent);
    if (crawler !== undefined) return crawler;
    const claim = claimOf(userAgent);
    crawler = claim ? (this.crawlers.get(claim.token.toLowerCase()) ?? this.newCrawler(claim)) : null;
    if (this.agentCharacters > MOST_REMEMBERED_CHARACTERS) this.forgetAgents();
    this.agentCharacters += userAgent.length + 50;
    this.byAgent.set(copyOf(userAgent), crawler);
    return crawler;
  }

  private forgetAgents(): void {
    this.byAgent.clear();
    this.agentCharacters = 0;
  }

  private newCrawler({ token, tier }: Claim): CrawlerTally {
    if (tier === 'unknown' && ++this.unknownCount > MOST_UNKNOWN) this.dropRareBots();
    const crawler = new CrawlerTally({ token: copyOf(token), tier }, tier === 'unknown' && this.rareBots.requests > 0);
    this.crawlers.set(crawler.claim.token.toLowerCase(), crawler);
    return crawler;
  }

  private dropRareBots(): void {
    const unknown = [...this.crawlers].filter(([, { claim }]) => claim.tier === 'unknown');
    for (const [key, crawler] of unknown.sort((a, b) => b[1].requests - a[1].requests).slice(MOST_UNKNOWN / 2)) {
      this.crawlers.delete(key);
      this.rareBots.requests += crawler.requests;
      this.rareBots.bytes += crawler.bytes;
      this.detailBytes -= crawler.paths.size + crawler.timeline.size;
      this.unknownCount--;
    }
    this.forgetAgents();
  }

  /** The largest go first, so that small crawlers stay exact. */
  private makeRoom(): void {
    const details = [...this.crawlers.values()].flatMap(({ paths, timeline }) => [paths, timeline]);
    for (const detail of details.sort((a, b) => b.size - a.size)) {
      this.detailBytes -= detail.size;
      detail.thin();
      this.detailBytes += detail.size;
      if (this.detailBytes < MOST_DETAIL_BYTES * 0.85) return;
    }
  }
}
