import type { Crawler } from '../crawler';

export const OPENAI_CRAWLERS: readonly Crawler[] = [
  {
    token: 'GPTBot',
    operator: 'OpenAI',
    purpose: 'ai-training',
    about: "Collects content for training OpenAI's AI models.",
    obeysRobots: 'yes',
    blockEffect: "The site is opted out of OpenAI's AI training. ChatGPT search is not affected.",
    notes: ['If you allow OAI-SearchBot too, OpenAI may use one visit for both training and search.'],
    userAgent: 'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; GPTBot/1.4; +https://openai.com/gptbot',
    ipRangesUrl: 'https://openai.com/gptbot.json',
    docsUrl: 'https://developers.openai.com/api/docs/bots',
    namedBy: 1286,
  },
  {
    token: 'OAI-SearchBot',
    operator: 'OpenAI',
    purpose: 'ai-search',
    about: 'Crawls for ChatGPT search.',
    obeysRobots: 'yes',
    blockEffect: "The site leaves ChatGPT's search answers, though ChatGPT may still show a plain link to it.",
    notes: ['Changes take about 24 hours. To opt out of AI training, block GPTBot.'],
    userAgent:
      'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36; compatible; OAI-SearchBot/1.4; +https://openai.com/searchbot',
    ipRangesUrl: 'https://openai.com/searchbot.json',
    docsUrl: 'https://developers.openai.com/api/docs/bots',
    namedBy: 58,
  },
  {
    token: 'ChatGPT-User',
    operator: 'OpenAI',
    purpose: 'user-fetch',
    about: 'Opens a page when a ChatGPT user asks for it.',
    obeysRobots: 'partial',
    blockEffect:
      'ChatGPT may still open a page when a user asks for it. ChatGPT search is not affected; OAI-SearchBot decides that.',
    notes: ['OpenAI says that robots.txt rules may not apply, since a person starts the fetch.'],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; ChatGPT-User/1.0; +https://openai.com/bot',
    ipRangesUrl: 'https://openai.com/chatgpt-user.json',
    docsUrl: 'https://developers.openai.com/api/docs/bots',
    namedBy: 783,
  },
  {
    token: 'OAI-AdsBot',
    operator: 'OpenAI',
    purpose: 'ads',
    about: 'Visits the landing pages of ChatGPT ads, and no others.',
    notes: ['OpenAI says that it is not used for training.'],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; OAI-AdsBot/1.0; +https://openai.com/adsbot',
    ipRangesUrl: 'https://openai.com/adsbot.json',
    docsUrl: 'https://developers.openai.com/api/docs/bots',
  },
];
