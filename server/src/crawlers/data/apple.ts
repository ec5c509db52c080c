import type { Crawler } from '../crawler';

export const APPLE_CRAWLERS: readonly Crawler[] = [
  {
    token: 'Applebot',
    operator: 'Apple',
    purpose: 'search',
    about: 'Crawls for Spotlight, Siri and Safari.',
    obeysRobots: 'yes',
    crawlDelay: 'no',
    notes: [
      "What it fetches may also train Apple's AI models, unless you block Applebot-Extended. A nosnippet robots meta tag limits a page's use in AI answers.",
      'It slows down by itself when a site is slow or returns errors.',
    ],
    fallsBackTo: ['Googlebot'],
    searchEngine: 'main',
    userAgent:
      'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.4 Safari/605.1.15 (Applebot/0.1; +http://www.apple.com/go/applebot)',
    ipRangesUrl: 'https://search.developer.apple.com/applebot.json',
    reverseDns: ['applebot.apple.com'],
    docsUrl: 'https://support.apple.com/en-us/119829',
    namedBy: 434,
  },
  {
    token: 'Applebot-Extended',
    operator: 'Apple',
    purpose: 'ai-training',
    about: 'Decides whether Apple may train its AI models on what Applebot fetches.',
    obeysRobots: 'yes',
    blockEffect:
      "The site is opted out of Apple's AI training. Applebot keeps crawling, and the site keeps its place in Apple's search results.",
    controlOnly: true,
    docsUrl: 'https://support.apple.com/en-us/119829',
    namedBy: 161,
  },
  {
    token: 'iTMS',
    operator: 'Apple',
    purpose: 'other',
    about: 'Fetches content registered with Apple Podcasts, and nothing else.',
    obeysRobots: 'no',
    userAgent: 'iTMS',
    ipRangesUrl: 'https://search.developer.apple.com/applebot.json',
    reverseDns: ['applebot.apple.com'],
    docsUrl: 'https://support.apple.com/en-us/119829',
  },
];
