import type { Crawler } from '../crawler';

const CUSTOMER_CRAWLS =
  "Customers' Crawlbot and Extract crawls may use another name or turn robots.txt off, so a server block by name misses them. Crawlbot waits 0.25 s between pages by default.";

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
      "Pages stay out of the Knowledge Graph and Diffbot's search. There is no documented effect on training data, and none on Googlebot or bingbot.",
    notes: [
      CUSTOMER_CRAWLS,
      'Older Crawlbot documentation says that it ignores Allow; the current page is silent. The ai.robots.txt list has it as a provider of AI data.',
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
    blockEffect: "Diffbot's own crawl goes on: that is the Diffbot token.",
    notes: [CUSTOMER_CRAWLS, "Diffbot's statement that it obeys robots.txt by default is about its crawls in general."],
    unverifiable: true,
    companion: 'Diffbot',
    docsUrl: 'https://docs.diffbot.com/docs/does-crawl-respect-robotstxt',
  },
];
