import type { Crawler, Shared } from '../crawler';

const meta: Shared = {
  operator: 'Meta',
  docsUrl: 'https://developers.facebook.com/docs/sharing/webmasters/web-crawlers/',
};

const META_NETWORK = 'It keeps a copy of robots.txt for up to 24 hours. Its addresses belong to AS32934.';

export const META_CRAWLERS: readonly Crawler[] = [
  {
    ...meta,
    token: 'facebookexternalhit',
    purpose: 'social-preview',
    about: 'Makes the link previews on Facebook, Instagram and Messenger.',
    obeysRobots: 'partial',
    blockEffect: 'Shared links can lose their previews.',
    notes: [
      'It may skip robots.txt for security checks. The ai.robots.txt list says that it does not obey, and suspects AI use.',
      META_NETWORK,
    ],
    userAgent: 'facebookexternalhit/1.1 (+http://www.facebook.com/externalhit_uatext.php)',
    namedBy: 204,
  },
  {
    ...meta,
    token: 'meta-externalagent',
    purpose: 'ai-training',
    about: "Collects content for training Meta's models and for indexing in its products.",
    obeysRobots: 'yes',
    notes: [META_NETWORK],
    userAgent: 'meta-externalagent/1.1 (+https://developers.facebook.com/docs/sharing/webmasters/crawler)',
    namedBy: 101,
  },
  {
    ...meta,
    token: 'meta-webindexer',
    purpose: 'ai-search',
    about: 'Crawls so that Meta AI can cite and link to the site.',
    obeysRobots: 'yes',
    notes: [META_NETWORK],
    userAgent: 'meta-webindexer/1.1 (+https://developers.facebook.com/docs/sharing/webmasters/crawler)',
  },
  {
    ...meta,
    token: 'meta-externalads',
    purpose: 'ads',
    about: "Crawls for Meta's advertising and business products.",
    obeysRobots: 'yes',
    notes: [META_NETWORK],
    userAgent: 'meta-externalads/1.1 (+https://developers.facebook.com/docs/sharing/webmasters/crawler)',
  },
  {
    ...meta,
    token: 'meta-externalfetcher',
    purpose: 'user-fetch',
    about: "Fetches a link for a person, and for Meta's agent features.",
    obeysRobots: 'partial',
    notes: ['It may skip robots.txt, since a person starts the fetch.', META_NETWORK],
    userAgent: 'meta-externalfetcher/1.1 (+https://developers.facebook.com/docs/sharing/webmasters/crawler)',
    namedBy: 29,
  },
  {
    token: 'FacebookBot',
    operator: 'Meta',
    purpose: 'ai-training',
    about: 'Was described as collecting text to train speech recognition.',
    obeysRobots: 'yes',
    notes: ["Meta's current page omits it; the training token there is meta-externalagent."],
    docsUrl: 'https://developers.facebook.com/docs/sharing/bot/',
    secondHand: true,
    namedBy: 496,
  },
  {
    token: 'Facebot',
    operator: 'Meta',
    purpose: 'social-preview',
    about: "Is a link-preview name that Meta's current page omits.",
    sourceUrl: 'https://github.com/monperrus/crawler-user-agents',
    secondHand: true,
    namedBy: 140,
  },
];
