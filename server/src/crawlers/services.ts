// Monitors, webhooks, feed readers, HTTP libraries and a site's own calls. They don't crawl, and blocking them breaks things.

import { findCrawler } from './catalogue';
import { isTagged } from './recognised';

const TAGS = ['monitoring', 'feed-reader', 'http-library'];
const WORDS =
  /feed|rss|podcast|monitor|uptime|health|probe|webhook|hookshot|cron|http|client|urllib|^(wordpress|woocommerce|jetpack|wp[ -]|drupal|stripe|paypal|shopify|mollie|twilio|zapier|amazon cloudfront|cloudflare|fastly|vercel|let's encrypt|liferea|curl|wget|\(apple messages)/i;

export function isServiceName(token: string): boolean {
  const crawler = findCrawler(token);
  if (crawler) return crawler.purpose === 'monitoring' || /feed|lighthouse/i.test(token);
  return !/crawl|spider|scrap/i.test(token) && (WORDS.test(token) || isTagged(token, TAGS));
}

/** What services ask for. */
export const isServicePath = (path: string): boolean =>
  /[/.=](feed|rss2?0?|atom)(\.xml|\/)?($|[?&])|cron\b|webhook|wc-api|\/health|\/\.well-known\/acme/i.test(path);
