import type { Crawler } from '../crawler';

export const MOZ_CRAWLERS: readonly Crawler[] = [
  {
    token: 'dotbot',
    operator: 'Moz',
    purpose: 'seo',
    about:
      'Collects links for the Moz Link Index, which feeds Link Explorer, the Moz API and the Links section of Moz Pro.',
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    blockEffect:
      'Moz leaves the pages out of its index, as it does for a noindex meta tag. Search engines are not affected.',
    notes: [
      'It reads robots.txt only once in each index crawl, so a change waits until Moz next finds links to the site.',
      "It does no site audits: that is rogerbot. Moz's Performance Metrics use Chrome-Lighthouse.",
    ],
    unverifiable: true,
    seeAlso: ['rogerbot', 'Chrome-Lighthouse'],
    docsUrl: 'https://moz.com/help/moz-procedures/crawlers/dotbot',
    secondHand: true,
    namedBy: 361,
  },
  {
    token: 'rogerbot',
    operator: 'Moz',
    purpose: 'seo',
    about: 'Audits a site each week for its Moz Pro campaign.',
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    blockEffect: 'Moz Pro cannot audit the site. The Moz Link Index, which dotbot builds, is not affected.',
    notes: [
      'If a Disallow line holds your full domain, it takes the whole site as blocked. Moz advises putting its group above the * group.',
      'It has no fixed addresses.',
    ],
    seeAlso: ['dotbot', 'Chrome-Lighthouse'],
    docsUrl: 'https://moz.com/help/moz-procedures/crawlers/rogerbot',
    namedBy: 236,
  },
];
