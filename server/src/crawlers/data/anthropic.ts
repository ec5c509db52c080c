import type { Crawler, Shared } from '../crawler';

const anthropic: Shared = {
  operator: 'Anthropic',
  ipRangesUrl: 'https://claude.com/crawling/bots.json',
  docsUrl:
    'https://support.claude.com/en/articles/8896518-does-anthropic-crawl-data-from-the-web-and-how-can-site-owners-block-the-crawler',
};

const SHARED_DELAY = 'Anthropic states support for Crawl-delay for its bots together; its example uses ClaudeBot.';
const OLD_NAME =
  'That statement said that ClaudeBot reads this group. The current page does not, so name ClaudeBot too. The ai.robots.txt list does not mark it as retired.';

export const ANTHROPIC_CRAWLERS: readonly Crawler[] = [
  {
    ...anthropic,
    token: 'ClaudeBot',
    purpose: 'ai-training',
    about: "Collects content for training Anthropic's models.",
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    blockEffect: 'Future content stays out of the training data. Claude-User and Claude-SearchBot are set separately.',
    notes: [
      "Since 30 October 2026 it honours the IETF draft's signal against AI training; rules that name ClaudeBot come first.",
      'A 2024 press statement said that it also reads anthropic-ai and Claude-Web groups; the current page does not.',
      'A block by address can keep it from reading robots.txt.',
    ],
    namedBy: 458,
  },
  {
    ...anthropic,
    token: 'Claude-User',
    purpose: 'user-fetch',
    about: 'Opens a page when a Claude user asks for it.',
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    blockEffect: 'Claude no longer opens the site for its users.',
    notes: [SHARED_DELAY],
    namedBy: 33,
  },
  {
    ...anthropic,
    token: 'Claude-SearchBot',
    purpose: 'ai-search',
    about: "Crawls for Claude's search.",
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    blockEffect: "The site is no longer indexed for Claude's search.",
    notes: [SHARED_DELAY],
    namedBy: 18,
  },
  {
    token: 'Claude-Agent',
    operator: 'Anthropic',
    purpose: 'user-fetch',
    about: 'Is a hosted browser that acts for a person.',
    notes: [
      "Its page covers checks by user agent and address, and is silent on robots.txt. The settings for Anthropic's three bots do not cover it.",
    ],
    userAgent:
      'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko; compatible; Claude-Agent/1.0) Chrome/154.0.0.0 Safari/537.36',
    ipRangesUrl: 'https://claude.com/.well-known/sail',
    docsUrl: 'https://support.claude.com/en/articles/18234133',
  },
  {
    token: 'anthropic-ai',
    operator: 'Anthropic',
    purpose: 'ai-training',
    about: 'Is an old Anthropic name, out of use by July 2024 according to a spokesperson.',
    notes: [OLD_NAME],
    retired: true,
    replacedBy: 'ClaudeBot',
    sourceUrl:
      'https://404media.co/websites-are-blocking-the-wrong-ai-scrapers-because-ai-companies-keep-making-new-ones',
    secondHand: true,
    namedBy: 591,
  },
  {
    token: 'Claude-Web',
    operator: 'Anthropic',
    purpose: 'other',
    about: 'Is an old Anthropic name, out of use by July 2024 according to a spokesperson.',
    notes: [OLD_NAME],
    retired: true,
    replacedBy: 'ClaudeBot',
    sourceUrl:
      'https://404media.co/websites-are-blocking-the-wrong-ai-scrapers-because-ai-companies-keep-making-new-ones',
    secondHand: true,
    namedBy: 462,
  },
];
