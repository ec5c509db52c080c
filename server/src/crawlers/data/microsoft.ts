import type { Crawler, Shared } from '../crawler';

const microsoft: Shared = {
  operator: 'Microsoft',
  docsUrl: 'https://www.bing.com/webmasters/help/which-crawlers-does-bing-use-8c184ec0',
};

const GENERAL_STATEMENT = 'Bing says that robots.txt governs its crawlers, and nothing about this one in particular.';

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
      'Bing treats Crawl-delay as a window with one fetch in it (2012), and advises a whole number up to 10.',
      'The fallback to msnbot was announced in 2010. Changes take a few hours.',
      'There is no separate AI token: the noarchive and nocache meta tags govern use in Copilot.',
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
    notes: ['Its documented user-agent strings now say bingbot, so a BingPreview group may do nothing.'],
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
    about: 'Was the name of bingbot until October 2010.',
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    notes: ['bingbot still reads this group when it has none of its own, as announced in 2010.'],
    retired: true,
    replacedBy: 'bingbot',
    docsUrl: 'https://blogs.bing.com/webmaster/June-2010/Bing-crawler-bingbot-on-the-horizon',
    namedBy: 414,
  },
];
