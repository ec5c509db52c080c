import type { Crawler, Shared } from '../crawler';

const cohere: Shared = {
  operator: 'Cohere',
  docsUrl: 'https://docs.cohere.com/docs/cohere-web-crawlers',
};

const moonshot: Shared = {
  operator: 'Moonshot AI',
  docsUrl: 'https://www.kimi.com/policies/kimi-crawlers',
  secondHand: true,
};

const MISTRAL_CONTROL =
  'Mistral says that it is not used for AI training. Mistral gives this name for use in robots.txt, but does not promise outright to obey the rules.';
const NO_COHERE_CRAWLER = 'Cohere said in July 2026 that it runs no crawler for AI training.';
const AI2_COMPLIANCE =
  'A community list of AI crawlers says that it obeys robots.txt. Ai2 itself only suggests refusing it by name on your web server.';

export const AI_COMPANIES_CRAWLERS: readonly Crawler[] = [
  {
    token: 'PerplexityBot',
    operator: 'Perplexity',
    purpose: 'ai-search',
    about: "Crawls for Perplexity's search results.",
    obeysRobots: 'yes',
    notes: [
      'Perplexity says that it does not train AI models with it. Changes take up to 24 hours.',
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
      "Type the name yourself: a copy from Perplexity's page can hold a look-alike hyphen that does not match.",
    ],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Perplexity-User/1.0; +https://perplexity.ai/perplexity-user)',
    ipRangesUrl: 'https://www.perplexity.com/perplexity-user.json',
    listLacksSome: true,
    docsUrl: 'https://docs.perplexity.ai/docs/resources/perplexity-crawlers',
    namedBy: 24,
  },
  {
    token: 'MistralAI-User',
    operator: 'Mistral AI',
    purpose: 'user-fetch',
    about: "Opens a page to answer a question that someone asks in Mistral's Vibe.",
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
    about: "Collects content for training Mistral's AI models.",
    obeysRobots: 'yes',
    blockEffect: "The site is opted out of Mistral's AI training. Mistral's search and live answers are not affected.",
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; MistralAI-Training/1.0; +https://docs.mistral.ai/robots)',
    docsUrl: 'https://docs.mistral.ai/robots',
  },
  {
    ...moonshot,
    token: 'KimiBot',
    purpose: 'ai-training',
    about: "Collects content that may be used to train Moonshot's Kimi models.",
    obeysRobots: 'yes',
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; KimiBot/1.0; +https://www.kimi.com/policies/kimi-crawlers',
    ipRangesUrl: 'https://www.kimi.com/policies/kimibot.json',
  },
  {
    ...moonshot,
    token: 'Kimi-SearchBot',
    purpose: 'ai-search',
    about: "Crawls for Kimi's search.",
    obeysRobots: 'yes',
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; Kimi-SearchBot/1.0; +https://www.kimi.com/policies/kimi-crawlers',
    ipRangesUrl: 'https://www.kimi.com/policies/kimi-searchbot.json',
  },
  {
    ...moonshot,
    token: 'Kimi-User',
    purpose: 'user-fetch',
    about: 'Opens a page when a Kimi user asks for it.',
    obeysRobots: 'partial',
    notes: ['Moonshot says that robots.txt rules may not apply, since a person starts the fetch.'],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; Kimi-User/1.0; +https://www.kimi.com/policies/kimi-crawlers',
    ipRangesUrl: 'https://www.kimi.com/policies/kimi-user.json',
  },
  {
    token: 'Bytespider',
    operator: 'ByteDance',
    purpose: 'other',
    about: 'Crawls for ByteDance, for a purpose that is not documented.',
    notes: [
      'A community list of AI crawlers says that it gathers AI training data and ignores robots.txt. ByteDance confirms neither.',
      "Cloudflare's ready-made opt-out from AI training blocks it.",
    ],
    alsoServes: {
      purpose: 'ai-training',
      reason: "Cloudflare's ready-made opt-out from AI training blocks Bytespider.",
    },
    sourceUrl: 'https://github.com/ai-robots-txt/ai.robots.txt',
    secondHand: true,
    namedBy: 479,
  },
  {
    token: 'TikTokSpider',
    operator: 'ByteDance',
    purpose: 'other',
    about: 'Crawls for ByteDance, for a purpose that is not documented.',
    notes: ['A community list of AI crawlers says that it gathers AI training data. ByteDance has not confirmed that.'],
    sourceUrl: 'https://github.com/ai-robots-txt/ai.robots.txt',
    secondHand: true,
    namedBy: 16,
  },
  {
    ...cohere,
    token: 'Coherebot',
    purpose: 'ai-training',
    about: "Cohere's example name for a crawler that it may run in the future.",
    obeysRobots: 'yes',
    notes: [NO_COHERE_CRAWLER],
  },
  {
    ...cohere,
    token: 'cohere-ai',
    purpose: 'other',
    about: 'A name that sites use for Cohere, though Cohere does not list it.',
    notes: [NO_COHERE_CRAWLER, "A community list of AI crawlers says that it opens pages for Cohere's users."],
    secondHand: true,
    namedBy: 414,
  },
  {
    ...cohere,
    token: 'cohere-training-data-crawler',
    purpose: 'other',
    about: 'A name that sites use for Cohere, though Cohere does not list it.',
    notes: [NO_COHERE_CRAWLER, 'A community list of AI crawlers says that it gathers AI training data.'],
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
    about: "A name seen in server logs, which Ai2's own page reportedly does not list.",
    notes: [AI2_COMPLIANCE],
    docsUrl: 'https://allenai.org/crawler',
    secondHand: true,
    namedBy: 30,
  },
];
