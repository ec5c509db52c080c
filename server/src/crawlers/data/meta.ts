import type { Crawler, Shared } from '../crawler';

const meta: Shared = {
  operator: 'Meta',
  asNumber: 32934,
  ipRangesUrl: 'https://www.facebook.com/peering/geofeed',
  docsUrl: 'https://developers.facebook.com/docs/sharing/webmasters/web-crawlers/',
};

const META_NETWORK =
  'Changes to robots.txt take up to 24 hours. We have not confirmed its network and address list with Meta.';

export const META_CRAWLERS: readonly Crawler[] = [
  {
    ...meta,
    token: 'facebookexternalhit',
    purpose: 'social-preview',
    about: 'Makes the link previews on Facebook, Instagram and Messenger.',
    obeysRobots: 'partial',
    blockEffect: 'Links shared on Facebook, Instagram and Messenger can lose their previews.',
    notes: [
      'It may skip robots.txt for security checks. A community list of AI crawlers says that it ignores robots.txt, and suspects that it gathers data for AI.',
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
    about: 'Collected text to train speech recognition, according to an older Meta page.',
    obeysRobots: 'yes',
    notes: ["Meta no longer lists it. To opt out of Meta's AI training, block meta-externalagent."],
    docsUrl: 'https://developers.facebook.com/docs/sharing/bot/',
    secondHand: true,
    namedBy: 496,
  },
  {
    token: 'Facebot',
    operator: 'Meta',
    purpose: 'social-preview',
    about: "A name for Facebook's link previews that Meta's current page does not list.",
    sourceUrl: 'https://github.com/monperrus/crawler-user-agents',
    secondHand: true,
    namedBy: 140,
  },
];
