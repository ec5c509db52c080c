import type { Crawler, Shared } from '../crawler';

const baidu: Shared = {
  operator: 'Baidu',
  reverseDns: ['baidu.com', 'baidu.jp'],
  docsUrl: 'https://help.baidu.com/question?prod_id=99&class=476&id=2996',
};

export const BAIDU_CRAWLERS: readonly Crawler[] = [
  {
    ...baidu,
    token: 'Baiduspider',
    purpose: 'search',
    about: 'Crawls for Baidu search.',
    obeysRobots: 'yes',
    blockEffect:
      'Baidu stops crawling for search, also for images, video and news unless those crawlers have their own groups. Pages can stay listed for months.',
    searchEngine: 'main',
    userAgent: 'Mozilla/5.0 (compatible; Baiduspider/2.0; +http://www.baidu.com/search/spider.html)',
    secondHand: true,
    namedBy: 519,
  },
  {
    ...baidu,
    token: 'Baiduspider-image',
    purpose: 'search',
    about: 'Crawls for Baidu image search.',
    obeysRobots: 'yes',
    fallsBackTo: ['Baiduspider'],
    searchEngine: 'vertical',
    secondHand: true,
    namedBy: 125,
  },
  {
    ...baidu,
    token: 'Baiduspider-video',
    purpose: 'search',
    about: 'Crawls for Baidu video search.',
    obeysRobots: 'yes',
    fallsBackTo: ['Baiduspider'],
    secondHand: true,
    namedBy: 122,
  },
  {
    ...baidu,
    token: 'Baiduspider-news',
    purpose: 'search',
    about: 'Crawls for Baidu news search.',
    obeysRobots: 'yes',
    fallsBackTo: ['Baiduspider'],
    searchEngine: 'vertical',
    secondHand: true,
    namedBy: 17,
  },
  {
    ...baidu,
    token: 'Baiduspider-favo',
    purpose: 'other',
    about: 'Crawls for Baidu Favorites.',
    obeysRobots: 'yes',
    fallsBackTo: ['Baiduspider'],
    secondHand: true,
  },
  {
    ...baidu,
    token: 'Baiduspider-cpro',
    purpose: 'ads',
    about:
      "Crawls for Baidu Union, Baidu's ad network, as agreed with its customers. It adds nothing to search results.",
    obeysRobots: 'no',
    secondHand: true,
  },
  {
    ...baidu,
    token: 'Baiduspider-ads',
    purpose: 'ads',
    about: "Crawls for Baidu's business search, as agreed with its customers. It adds nothing to search results.",
    obeysRobots: 'no',
    secondHand: true,
    namedBy: 62,
  },
];
