import type { Crawler, Shared } from '../crawler';

const slack: Shared = {
  operator: 'Slack',
  docsUrl: 'https://api.slack.com/robots',
};

const ASK_SLACK = 'To keep it off your site, ask Slack.';

export const LINK_PREVIEWS_CRAWLERS: readonly Crawler[] = [
  {
    token: 'Twitterbot',
    operator: 'X',
    purpose: 'social-preview',
    about: 'Makes the link cards on X.',
    obeysRobots: 'yes',
    blockEffect: 'Links shared on X get no preview card if the page is blocked, and no thumbnail if its image is.',
    notes: [
      'X keeps a card for 7 days. X has removed its page about this crawler, so these details may be out of date.',
    ],
    userAgent: 'Twitterbot/1.0',
    reverseDns: ['twttr.com'],
    docsUrl:
      'https://web.archive.org/web/20260101000233/https://developer.x.com/en/docs/x-for-websites/cards/guides/getting-started',
    secondHand: true,
    namedBy: 652,
  },
  {
    token: 'LinkedInBot',
    operator: 'LinkedIn',
    purpose: 'social-preview',
    about: 'Makes the link previews on LinkedIn.',
    sourceUrl: 'https://github.com/hyperwatch/database',
    secondHand: true,
    namedBy: 55,
  },
  {
    ...slack,
    token: 'Slackbot',
    purpose: 'other',
    about: "Makes Slack's general requests, such as for webhooks; previews come from Slackbot-LinkExpanding.",
    obeysRobots: 'no',
    notes: [ASK_SLACK],
    userAgent: 'Slackbot 1.0 (+https://api.slack.com/robots)',
    secondHand: true,
  },
  {
    ...slack,
    token: 'Slackbot-LinkExpanding',
    purpose: 'social-preview',
    about: 'Makes the link previews in Slack, which are kept for about 30 minutes.',
    obeysRobots: 'no',
    notes: [ASK_SLACK],
    userAgent: 'Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)',
    secondHand: true,
    namedBy: 15,
  },
  {
    ...slack,
    token: 'Slack-ImgProxy',
    purpose: 'social-preview',
    about: 'Fetches and keeps the images that are posted in Slack.',
    obeysRobots: 'no',
    notes: [ASK_SLACK],
    userAgent: 'Slack-ImgProxy 0.19 (+https://api.slack.com/robots)',
    secondHand: true,
  },
  {
    token: 'Pinterestbot',
    operator: 'Pinterest',
    purpose: 'social-preview',
    about: 'Reads the pages behind Pins, with their product data.',
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    crawlDelayMax: 1,
    notes: ['Its Crawl-delay may be a fraction, and anything above 1 counts as 1.'],
    userAgent: 'Mozilla/5.0 (compatible; Pinterestbot/1.0; +https://www.pinterest.com/bot.html)',
    reverseDns: ['pinterest.com', 'pinterestcrawler.com'],
    docsUrl: 'https://help.pinterest.com/en/business/article/pinterest-crawler',
    namedBy: 62,
  },
  {
    token: 'Discordbot',
    operator: 'Discord',
    purpose: 'social-preview',
    about: 'Fetches a link for its preview when someone shares it on Discord.',
    notes: ['Discord does not say whether it reads robots.txt.'],
    userAgent: 'Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)',
    ipRangesUrl: 'https://cdn.discordapp.com/ipranges/discord.json',
    docsUrl:
      'https://support.discord.com/hc/en-us/articles/42500550752919-About-Discord-Link-Previews-and-the-Discordbot',
    secondHand: true,
  },
];
