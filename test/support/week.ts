// A week of a shop's traffic, in which each crawler's conduct is known and ?color= is a trap.

import { gzipSync } from 'node:zlib';
import { logOf, request } from './logs';

export const WEEK_ROBOTS = `User-agent: *
Disallow: /cart/

User-agent: GPTBot
User-agent: Bytespider
User-agent: CCBot
User-agent: PetalBot
Disallow: /
`;

export const WEEK_CONDUCT = {
  Googlebot: 'keeps-out',
  bingbot: 'keeps-out',
  ClaudeBot: 'keeps-out',
  AhrefsBot: 'keeps-out',
  dotbot: 'keeps-out',
  Applebot: 'keeps-out',
  CCBot: 'keeps-out',
  GPTBot: 'stopped',
  Bytespider: 'continues',
  PetalBot: 'turned-away',
};

const DAY = 86_400_000;
const START = Date.UTC(2026, 11, 28);
const product = (at) => `/shop/lamp-${at % 40}/`;
const facet = (at) => `/shop/?${at % 3 === 0 ? `size=${at % 5}&` : ''}color=c${at % 500}`;

function requestsOn(day) {
  const visits = (agent, count, targetOf, more = {}) =>
    Array.from({ length: count }, (_, at) => {
      const time = new Date(START + day * DAY + ((at + 0.5) * DAY) / count);
      return request({ agent, time, target: targetOf(day * count + at), bytes: 30_000, ...more });
    });
  const bot = (name) => `Mozilla/5.0 (compatible; ${name}/1.0)`;
  const readers = Object.keys(WEEK_CONDUCT).filter((name) => name !== 'Bytespider');
  return [
    ...readers.flatMap((name) => visits(bot(name), 1, () => '/robots.txt', { bytes: 120 })),
    ...visits('Mozilla/5.0 (X11; Linux x86_64) Firefox/140.0', 600 + 90 * (day % 3), product),
    ...visits(bot('Googlebot'), 90, product),
    ...visits(bot('Googlebot'), 200, facet),
    ...visits(bot('bingbot'), 60, product),
    ...visits(bot('ClaudeBot'), 400, facet),
    ...visits(bot('AhrefsBot'), 150, facet),
    ...visits(bot('dotbot'), 30, product),
    ...visits(bot('Applebot'), 20, product),
    ...visits(bot('GPTBot'), day < 2 ? 900 : 0, product),
    ...visits(bot('Bytespider'), 110, product),
    ...visits(bot('PetalBot'), 25, product, { status: 403, bytes: 150 }),
    ...visits('WordPress/6.9; https://shop.example', 700, (at) => `/wp-cron.php?doing_wp_cron=${at}`, { bytes: 0 }),
    ...visits('Stripe/1.0 (+https://stripe.com/docs/webhooks)', 12, () => '/cart/paid'),
    ...visits(bot('UptimeRobot'), 288, () => '/'),
    ...visits('curl/8.5.0', 5, product),
  ].sort((a, b) => a.time - b.time);
}

/** As logrotate names them. */
export const WEEK_FILES = Object.fromEntries(
  [0, 1, 2, 3, 4, 5, 6].map((age) => {
    const text = logOf(requestsOn(6 - age));
    return [['access.log', 'access.log.1'][age] ?? `access.log.${age}.gz`, age < 2 ? text : gzipSync(text)];
  }),
);
