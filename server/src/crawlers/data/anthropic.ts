import type { Crawler, Shared } from '../crawler';

const anthropic: Shared = {
  operator: 'Anthropic',
  ipRangesUrl: 'https://claude.com/crawling/bots.json',
  docsUrl:
    'https://support.claude.com/en/articles/8896518-does-anthropic-crawl-data-from-the-web-and-how-can-site-owners-block-the-crawler',
};

const SHARED_DELAY = 'Anthropic says that its crawlers follow Crawl-delay, but shows an example only for ClaudeBot.';
const OLD_NAME =
  'Anthropic said in 2024 that ClaudeBot obeys rules for this name. Its current page no longer says so, so name ClaudeBot too.';

export const ANTHROPIC_CRAWLERS: readonly Crawler[] = [
  {
    ...anthropic,
    token: 'ClaudeBot',
    purpose: 'ai-training',
    about: "Collects content for training Anthropic's models.",
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    blockEffect:
      "The site's future content stays out of Anthropic's AI training. Claude-User and Claude-SearchBot need blocks of their own.",
    notes: [
      'Since 30 October 2026 it also obeys the general opt-out from AI training in a draft internet standard. Rules that name ClaudeBot come first.',
      'Anthropic said in 2024 that it also obeys rules for anthropic-ai and Claude-Web. Its current page no longer says so.',
      'If you block its IP addresses, it may be unable to read your robots.txt.',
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
    about: 'Browses sites for a person, in a browser that Anthropic hosts.',
    notes: [
      'Anthropic does not say whether it reads robots.txt. Rules for ClaudeBot, Claude-User and Claude-SearchBot do not apply to it.',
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
    about: 'An old crawler name that Anthropic said in July 2024 it no longer uses.',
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
    about: 'An old crawler name that Anthropic said in July 2024 it no longer uses.',
    notes: [OLD_NAME],
    retired: true,
    replacedBy: 'ClaudeBot',
    sourceUrl:
      'https://404media.co/websites-are-blocking-the-wrong-ai-scrapers-because-ai-companies-keep-making-new-ones',
    secondHand: true,
    namedBy: 462,
  },
];
