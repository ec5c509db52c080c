import type { Crawler, Shared } from '../crawler';

const cohere: Shared = {
  operator: 'Cohere',
  docsUrl: 'https://docs.cohere.com/docs/cohere-web-crawlers',
};

const MISTRAL_CONTROL =
  'Mistral says that it is not used for training. It offers the token as a robots.txt control, without saying outright that it obeys.';
const NO_COHERE_CRAWLER = 'Cohere said in July 2026 that it runs no training crawler.';
const AI2_COMPLIANCE =
  "The ai.robots.txt list says that it obeys robots.txt; Ai2's own text only suggests filtering by user agent.";

export const AI_COMPANIES_CRAWLERS: readonly Crawler[] = [
  {
    token: 'PerplexityBot',
    operator: 'Perplexity',
    purpose: 'ai-search',
    about: "Crawls for Perplexity's search results.",
    obeysRobots: 'yes',
    notes: [
      'Perplexity says that it does not train foundation models with it. Changes take up to 24 hours.',
      'Press reports in 2024 said that Perplexity fetched blocked pages.',
    ],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; PerplexityBot/1.0; +https://perplexity.ai/perplexitybot)',
    ipRangesUrl: 'https://www.perplexity.com/perplexitybot.json',
    docsUrl: 'https://docs.perplexity.ai/docs/resources/perplexity-crawlers',
    namedBy: 430,
  },
  {
    token: 'Perplexity-User',
    operator: 'Perplexity',
    purpose: 'user-fetch',
    about: 'Opens a page when a Perplexity user asks for it.',
    obeysRobots: 'no',
    notes: [
      'It usually does not read robots.txt, since a person starts the fetch. Perplexity says that it is not used for training.',
      "Perplexity's own table spells the name with a non-breaking hyphen, so check a pasted copy.",
    ],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Perplexity-User/1.0; +https://perplexity.ai/perplexity-user)',
    ipRangesUrl: 'https://www.perplexity.com/perplexity-user.json',
    docsUrl: 'https://docs.perplexity.ai/docs/resources/perplexity-crawlers',
    namedBy: 24,
  },
  {
    token: 'MistralAI-User',
    operator: 'Mistral AI',
    purpose: 'user-fetch',
    about: 'Opens a page to answer a question asked in Vibe.',
    obeysRobots: 'yes',
    notes: [MISTRAL_CONTROL],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; MistralAI-User/1.0; +https://docs.mistral.ai/robots)',
    ipRangesUrl: 'https://mistral.ai/mistralai-user-ips.json',
    docsUrl: 'https://docs.mistral.ai/robots',
    namedBy: 16,
  },
  {
    token: 'MistralAI-Index',
    operator: 'Mistral AI',
    purpose: 'ai-search',
    about: "Crawls for Mistral's search index.",
    obeysRobots: 'yes',
    notes: [MISTRAL_CONTROL],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; MistralAI-Index/1.0; +https://docs.mistral.ai/robots)',
    ipRangesUrl: 'https://mistral.ai/mistralai-index-ips.json',
    docsUrl: 'https://docs.mistral.ai/robots',
  },
  {
    token: 'MistralAI-Training',
    operator: 'Mistral AI',
    purpose: 'ai-training',
    about: 'Collects training data for Mistral.',
    obeysRobots: 'yes',
    blockEffect: "Mistral's search and live answers are not affected.",
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; MistralAI-Training/1.0; +https://docs.mistral.ai/robots)',
    docsUrl: 'https://docs.mistral.ai/robots',
  },
  {
    token: 'Bytespider',
    operator: 'ByteDance',
    purpose: 'other',
    about: 'Is a ByteDance crawler with no known public documentation.',
    notes: ['The ai.robots.txt list says that it trains models and ignores robots.txt; ByteDance confirms neither.'],
    sourceUrl: 'https://github.com/ai-robots-txt/ai.robots.txt',
    secondHand: true,
    namedBy: 479,
  },
  {
    token: 'TikTokSpider',
    operator: 'ByteDance',
    purpose: 'other',
    about: 'Is a ByteDance crawler with no known public documentation.',
    notes: ['The ai.robots.txt list says that it trains models; that is unconfirmed.'],
    sourceUrl: 'https://github.com/ai-robots-txt/ai.robots.txt',
    secondHand: true,
    namedBy: 16,
  },
  {
    ...cohere,
    token: 'Coherebot',
    purpose: 'ai-training',
    about: 'Is the example name that Cohere gives for a possible future crawler.',
    obeysRobots: 'yes',
    notes: [NO_COHERE_CRAWLER],
  },
  {
    ...cohere,
    token: 'cohere-ai',
    purpose: 'other',
    about: 'Is not a name that Cohere documents.',
    notes: [NO_COHERE_CRAWLER, 'The ai.robots.txt list has it as a fetcher for user prompts.'],
    secondHand: true,
    namedBy: 414,
  },
  {
    ...cohere,
    token: 'cohere-training-data-crawler',
    purpose: 'other',
    about: 'Is not a name that Cohere documents.',
    notes: [NO_COHERE_CRAWLER, 'The ai.robots.txt list has it as a training crawler.'],
    secondHand: true,
    namedBy: 32,
  },
  {
    token: 'AI2Bot',
    operator: 'Allen Institute for AI (Ai2)',
    purpose: 'ai-training',
    about: 'Collects text for open language models.',
    notes: [AI2_COMPLIANCE],
    userAgent: 'Mozilla/5.0 (compatible) AI2Bot (+https://www.allenai.org/crawler)',
    docsUrl: 'https://allenai.org/crawler',
    secondHand: true,
    namedBy: 41,
  },
  {
    token: 'Ai2Bot-Dolma',
    operator: 'Allen Institute for AI (Ai2)',
    purpose: 'ai-training',
    about: "Appears in logs, but reportedly not on Ai2's notice.",
    notes: [AI2_COMPLIANCE],
    docsUrl: 'https://allenai.org/crawler',
    secondHand: true,
    namedBy: 30,
  },
];
