import ipaddr from 'ipaddr.js';
import type { Crawler } from '../crawlers/crawler';
import { isRecognised } from '../crawlers/recognised';
import { claimedCrawler } from '../crawlers/userAgent';
import type { Analysis } from '../engine/analysis';
import { heading, inThisFile, verification } from './crawlerCard';
import { paragraphs, type Style } from './style';

const LONGEST_LOG_LINE = 20_000;

/** In the combined log format the path and the referrer come first, and may name a crawler without being one. */
function userAgentOf(logLine: string): string {
  const combined = /"[^"]*" \d{3} \S+(?: "(?:[^"\\]|\\.)*" "((?:[^"\\]|\\.)*)")?/.exec(logLine);
  if (combined) return combined[1] ?? '';
  return /user[_-]?agent"?\s*[:=]\s*\[?"((?:[^"\\]|\\.)*)"/i.exec(logLine)?.[1] ?? logLine;
}

/** The first word that is an address. `Chrome/137.0.0.0` is none, because of its slash. */
function addressOf(logLine: string): ipaddr.IPv4 | ipaddr.IPv6 | undefined {
  for (const word of logLine.split(/[\s",=[\]]+/)) {
    const bare = word.replace(/^([\d.]+):\d+$/, '$1');
    if (ipaddr.IPv4.isValidFourPartDecimal(bare) || ipaddr.IPv6.isValid(bare)) return ipaddr.process(bare);
  }
  return undefined;
}

function checkAddress(crawler: Crawler, logLine: string, style: Style): string | undefined {
  const address = addressOf(logLine);
  if (!address || !crawler.ipRanges) return undefined;
  const range = crawler.ipRanges.find((text) => {
    const cidr = ipaddr.parseCIDR(text);
    return cidr[0].kind() === address.kind() && address.match(cidr);
  });
  const shown = `${style.strong('Address:')} ${style.code(address.toString())}`;
  if (range) return `${shown} is in ${style.code(range)}, a range that ${style.text(crawler.operator)} publishes.`;
  return `${shown} is not in the ranges that this version knows for ${style.text(crawler.token)}. That proves nothing, since operators add ranges.`;
}

/** A name in the header that is known to be a crawler's, though not documented. */
function recognisedName(userAgent: string): string | undefined {
  const names = userAgent.replace(/https?:\S+/g, '').match(/[a-z][\w.-]{2,60}/gi) ?? [];
  return (
    names.find((name) => /bot|spider|crawl/i.test(name) && isRecognised(name)) ?? names.slice(0, 1).find(isRecognised)
  );
}

/** Which crawler a user-agent string or an access-log line claims to be, and how far that can be trusted. */
export function identify(text: string, analysis: Analysis | undefined, style: Style): string {
  const logLine = text.slice(0, LONGEST_LOG_LINE);
  const userAgent = userAgentOf(logLine);
  const caution = 'A name alone proves nothing: any client can send it.';
  const crawler = claimedCrawler(userAgent);
  if (crawler) {
    return paragraphs(
      `It claims to be ${heading(crawler, style)}`,
      style.text(crawler.about),
      analysis && inThisFile(analysis, crawler.token, style),
      checkAddress(crawler, logLine, style),
      `${style.strong('Verify:')} ${verification(crawler, style)}`,
      caution,
    );
  }
  const name = recognisedName(userAgent);
  if (!name)
    return `It names no crawler that we know. It may be a browser, or a crawler that hides its name. ${caution}`;
  const claim = `It claims to be ${style.code(name)}, a recognised crawler name with no verified documentation, so we know no way to verify it.`;
  return paragraphs(claim, analysis && inThisFile(analysis, name, style), caution);
}
