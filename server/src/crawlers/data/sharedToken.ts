import type { Crawler } from '../crawler';

export const TRAINING_TOKEN: Crawler = {
  token: '__usage_ai-training',
  operator: 'Several companies',
  purpose: 'ai-training',
  about:
    'States whether the site may be used for AI training. It is no crawler: Google, Microsoft, OpenAI and Anthropic back it as one switch for all.',
  controlOnly: true,
  isPreference: true,
  ignoresWildcardGroup: true,
  crawlDelay: 'no',
  overriddenBy: ['ClaudeBot', 'Google-Extended'],
  blockEffect:
    'The site asks not to be used for AI training. Crawling and search are not affected. Google plans to read it as a block of Google-Extended, which also ends Gemini grounding.',
  notes: [
    'Anthropic honours it, and Microsoft from 1 February 2027. Google plans to from early 2027, and OpenAI has promised to.',
    "It replaces no company's own name, and a group for ClaudeBot or Google-Extended comes before it.",
  ],
  seeAlso: ['ClaudeBot', 'Google-Extended', 'GPTBot'],
  docsUrl: 'https://developers.google.com/search/blog/2026/10/ai-training-control',
  secondHand: true,
};
