import type { Crawler } from '../crawler';

const CUSTOMER_CRAWLS =
  "Diffbot's customers run their own crawls with Crawlbot and Extract. These may use another name or ignore robots.txt, so even a server block by name can miss them. Crawlbot waits 0.25 s between pages by default.";

export const DIFFBOT_CRAWLERS: readonly Crawler[] = [
  {
    token: 'Diffbot',
    operator: 'Diffbot',
    purpose: 'search',
    about:
      "Crawls the web for Diffbot's Knowledge Graph and web search. Diffbot says that it is not used for AI training.",
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    blockEffect:
      "Pages stay out of Diffbot's Knowledge Graph and search. Googlebot and bingbot are not affected, and no effect on AI training is documented.",
    notes: [
      CUSTOMER_CRAWLS,
      'Allow lines may not work: Diffbot once said that Crawlbot ignores them, and no longer says either way. A community list of AI crawlers says that Diffbot supplies data for AI.',
    ],
    unverifiable: true,
    companion: 'Diffbot-User',
    docsUrl: 'https://docs.diffbot.com/docs/does-crawl-respect-robotstxt',
    namedBy: 210,
  },
  {
    token: 'Diffbot-User',
    operator: 'Diffbot',
    purpose: 'user-fetch',
    about:
      'Fetches a URL that a person opens with Diffbot software. Diffbot says that it does not crawl for AI training.',
    obeysRobots: 'yes',
    blockEffect:
      'Diffbot stops opening pages for its users. Its web crawl goes on unless you also block the name Diffbot.',
    notes: [
      CUSTOMER_CRAWLS,
      'Diffbot says that its crawls obey robots.txt by default, but does not say so of Diffbot-User in particular.',
    ],
    unverifiable: true,
    companion: 'Diffbot',
    docsUrl: 'https://docs.diffbot.com/docs/does-crawl-respect-robotstxt',
  },
];
