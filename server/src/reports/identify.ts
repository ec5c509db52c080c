// Which crawler a user-agent string or a line of a log claims to be, and what to do about it.

import { findCrawler } from '../crawlers/catalogue';
import { claimOf, isFromUsersMachine } from '../crawlers/claims';
import type { Crawler } from '../crawlers/crawler';
import { accessOf } from '../engine/access';
import type { Analysis } from '../engine/analysis';
import { pathOf, startsAsUrl } from '../engine/matching/url';
import { clipped } from '../english';
import { addressOf } from '../inputs/ipAddress';
import { Ranges, senderOf } from '../inputs/log/addresses';
import { LONGEST_LINE, readPasted } from '../inputs/log/lineReader';
import type { LogRequest, Route } from '../inputs/log/request';
import { isRobotsTxt } from '../inputs/log/tally';
import type { Step } from '../protocol';
import { lineNumber } from '../syntax/line';
import { compliance, heading, inThisFile, verification } from './crawlerCard';
import { costOfBlock } from './selection';
import { paragraphs, type Style } from './style';
import { stepsFor } from './traffic/steps';

const CAUTION = 'A name alone proves nothing: any client can send it.';

/** Of text in no format that we know: its first word that is an address. `Chrome/137.0.0.0` is none. */
const routeIn = (text: string): Omit<Route, 'host'> => ({
  peer: text.split(/[\s",=[\]]+/).find(addressOf),
  forwarded: undefined,
});

function checkAddress(crawler: Crawler, route: Omit<Route, 'host'>, style: Style): string | undefined {
  if (!route.peer || !addressOf(route.peer)) return undefined;
  const address = senderOf(route)?.address;
  const shown = `${style.strong('Address:')} ${style.code(address?.toString() ?? route.peer)}`;
  if (!address)
    return `${shown} belongs to a proxy or CDN, and the line has no forwarded address, so nothing can be told.`;
  if (!crawler.ipRanges) return shown;
  const range = new Ranges(crawler.ipRanges).find(address);
  if (range) return `${shown} is in ${style.code(range)}, a range that ${style.text(crawler.operator)} publishes.`;
  return `${shown} is not in the ranges that this version knows for ${style.text(crawler.token)}. That proves nothing, since operators add ranges.`;
}

function describeRequest(
  { target, status }: LogRequest,
  token: string,
  analysis: Analysis | undefined,
  style: Style,
): string | undefined {
  if (!startsAsUrl(target)) return undefined;
  const path = pathOf(target);
  const answer =
    status === undefined ? '' : `, and the server ${status === 403 ? 'rejected it' : 'answered'} with ${status}`;
  const asked = `${style.strong('This request:')} it asked for ${style.code(clipped(path, 200))}${answer}.`;
  if (!analysis || analysis.file.dynamic || isRobotsTxt(path)) return asked;
  const { allowed, rule } = analysis.readBy(token).judge(token)(path);
  if (allowed) return `${asked} This file allows that.`;
  return `${asked} This file blocks that on line ${lineNumber(rule!.line)}, but the request may be older than the rule.`;
}

export interface Identity {
  readonly text: string;
  readonly steps: readonly Step[];
}

export function identify(pasted: string, analysis: Analysis | undefined, style: Style): Identity {
  const text = pasted.slice(0, LONGEST_LINE);
  const request = readPasted(text);
  if (request && request.userAgent === undefined)
    return {
      text: 'This line has no user agent, so it names no crawler. Log in the combined format, or add that field.',
      steps: [],
    };
  const claim = claimOf(request?.userAgent ?? /user[_-]?agent"?\s*[:=]\s*\[?"([^"]*)/i.exec(text)?.[1] ?? text);
  if (!claim)
    return {
      text: `It names no crawler that we know. It may be a browser, or a crawler that hides its name. ${CAUTION}`,
      steps: [],
    };
  const { token, tier } = claim;
  const crawler = tier === 'documented' ? findCrawler(token) : undefined;
  const what =
    tier === 'recognised' ? 'a recognised crawler name with no verified documentation' : 'a bot that we do not know';
  const isBlocked = analysis !== undefined && accessOf(analysis, token).status === 'blocked';
  // One request shows nothing of its pace. If it is blocked, the user is looking at a request that came anyway.
  const steps = stepsFor(token, analysis, {
    continues: isBlocked || crawler?.obeysRobots === 'no',
    isFasterThan: () => true,
  });
  const cost = costOfBlock(token);
  const card = paragraphs(
    crawler
      ? `It claims to be ${heading(crawler, style)}`
      : `It claims to be ${style.code(token)}, ${what}, so we cannot say whether it obeys robots.txt, or verify it.`,
    crawler && style.text(crawler.about),
    request && describeRequest(request, token, analysis, style),
    analysis && inThisFile(analysis, token, style),
    crawler && !crawler.controlOnly && compliance(crawler, style),
    cost && steps.length > 0 && `${style.strong('If blocked:')} ${style.text(cost)}`,
    crawler && !isFromUsersMachine(text) && checkAddress(crawler, request?.route() ?? routeIn(text), style),
    crawler &&
      `${style.strong('Verify:')} ${isFromUsersMachine(text) ? "Claude Code sends this from its user's own machine, so the address says nothing." : verification(crawler, style)}`,
    crawler?.controlOnly ? 'So this request is not from its operator.' : CAUTION,
  );
  return { text: card, steps };
}
