import type { Crawler, Shared } from '../crawler';

const microsoft: Shared = {
  operator: 'Microsoft',
  docsUrl: 'https://www.bing.com/webmasters/help/which-crawlers-does-bing-use-8c184ec0',
};

const GENERAL_STATEMENT = 'Bing says that its crawlers obey robots.txt, but does not say so of this one in particular.';

export const MICROSOFT_CRAWLERS: readonly Crawler[] = [
  {
    token: 'bingbot',
    operator: 'Microsoft',
    purpose: 'search',
    about: 'Crawls for Bing search.',
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    crawlDelayMax: 30,
    notes: [
      'Crawl-delay: 5 lets it fetch one page in every 5 seconds. Bing advises a whole number up to 10.',
      'Bing said in 2010 that it obeys rules for msnbot if your file does not name bingbot. Changes take a few hours.',
      "Bing has no separate crawler name for AI. The noarchive and nocache meta tags limit a page's use in Copilot, reportedly only until 1 March 2027.",
      'From 1 February 2027 it reportedly reads the page-level directives ai-training:disallow and ai-grounding:disallow.',
    ],
    fallsBackTo: ['msnbot'],
    searchEngine: 'main',
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm) Chrome/W.X.Y.Z Safari/537.36',
    ipRangesUrl: 'https://www.bing.com/toolbox/bingbot.json',
    reverseDns: ['search.msn.com'],
    docsUrl: 'https://www.bing.com/webmasters/help/which-crawlers-does-bing-use-8c184ec0',
    namedBy: 636,
  },
  {
    ...microsoft,
    token: 'adidxbot',
    purpose: 'ads',
    about: 'Checks the quality of Bing Ads and the sites they lead to.',
    obeysRobots: 'yes',
    notes: [GENERAL_STATEMENT],
    userAgent: 'Mozilla/5.0 (compatible; adidxbot/2.0; +http://www.bing.com/bingbot.htm)',
    namedBy: 116,
  },
  {
    ...microsoft,
    token: 'BingPreview',
    purpose: 'search',
    about: 'Takes snapshots of pages for Bing.',
    notes: ['Its requests now carry the name bingbot, so rules for BingPreview may do nothing.'],
    namedBy: 35,
  },
  {
    ...microsoft,
    token: 'MicrosoftPreview',
    purpose: 'social-preview',
    about: 'Takes snapshots of pages for Microsoft products.',
    obeysRobots: 'yes',
    notes: [GENERAL_STATEMENT],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; MicrosoftPreview/2.0; +https://aka.ms/MicrosoftPreview) Chrome/W.X.Y.Z Safari/537.36',
  },
  {
    ...microsoft,
    token: 'BingVideoPreview',
    purpose: 'search',
    about: 'Makes the video previews in Bing.',
    obeysRobots: 'yes',
    notes: [GENERAL_STATEMENT],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; BingVideoPreview/1.0; +https://aka.ms/microsoftbots) Chrome/W.X.Y.Z Safari/537.36',
  },
  {
    token: 'msnbot',
    operator: 'Microsoft',
    purpose: 'search',
    about: "The name of Bing's crawler until October 2010, when it became bingbot.",
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    notes: ['Bing said in 2010 that bingbot obeys rules for msnbot if your file does not name bingbot.'],
    retired: true,
    replacedBy: 'bingbot',
    docsUrl: 'https://blogs.bing.com/webmaster/June-2010/Bing-crawler-bingbot-on-the-horizon',
    namedBy: 414,
  },
];
