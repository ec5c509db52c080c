import type { Crawler } from '../crawler';

const AMAZON_LAG = 'Changes take about 24 hours, and it may use a copy of robots.txt that is up to 30 days old.';

export const AMAZON_CRAWLERS: readonly Crawler[] = [
  {
    token: 'Amazonbot',
    operator: 'Amazon',
    purpose: 'ai-training',
    about: "Crawls to improve Amazon's products, and may train Amazon's models.",
    obeysRobots: 'yes',
    crawlDelay: 'no',
    blockEffect:
      "Amazonbot stops collecting pages for Amazon's products and AI models. Amzn-SearchBot and Amzn-User need blocks of their own.",
    notes: [
      'To keep one page out of AI training, give it a noarchive robots meta tag.',
      'Check it by address: Amazon no longer lists the reverse DNS name crawl.amazonbot.amazon.',
      AMAZON_LAG,
    ],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Amazonbot/0.1) Chrome/W.X.Y.Z Safari/537.36',
    ipRangesUrl: 'https://developer.amazon.com/amazonbot/ip-addresses/',
    docsUrl: 'https://developer.amazon.com/amazonbot',
    namedBy: 460,
  },
  {
    token: 'Amzn-SearchBot',
    operator: 'Amazon',
    purpose: 'ai-search',
    about: "Crawls for Alexa and Amazon's other search features.",
    obeysRobots: 'yes',
    crawlDelay: 'no',
    notes: [
      'Amazon says that it is not used to train generative AI.',
      'If your file does not name it, it follows your rules for other search crawlers. Amazon does not say which ones.',
      AMAZON_LAG,
    ],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Amzn-SearchBot/0.1) Chrome/W.X.Y.Z Safari/537.36',
    ipRangesUrl: 'https://developer.amazon.com/amazonbot/searchbot-ip-addresses/',
    docsUrl: 'https://developer.amazon.com/amazonbot',
  },
  {
    token: 'Amzn-User',
    operator: 'Amazon',
    purpose: 'user-fetch',
    about: 'Fetches pages live for a person, such as for a question to Alexa.',
    obeysRobots: 'partial',
    crawlDelay: 'no',
    notes: ['It may skip some rules. Amazon says that it is not used to train generative AI.', AMAZON_LAG],
    userAgent:
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Amzn-User/0.1) Chrome/W.X.Y.Z Safari/537.36',
    ipRangesUrl: 'https://developer.amazon.com/amazonbot/live-ip-addresses/',
    docsUrl: 'https://developer.amazon.com/amazonbot',
  },
  {
    token: 'AmazonAdBot',
    operator: 'Amazon',
    purpose: 'ads',
    about: 'Classifies the pages that request Amazon ads.',
    obeysRobots: 'yes',
    crawlDelay: 'yes',
    blockEffect: 'Fewer Amazon advertisers may bid for the ad space on the site.',
    notes: ['It may read ads.txt whatever the rules say.'],
    userAgent: 'Mozilla/5.0 (compatible; AmazonAdBot/1.0; +https://adbot.amazon.com)',
    ipRangesUrl: 'https://adbot.amazon.com/ip-addresses/',
    reverseDns: ['amazonadbot.com'],
    docsUrl: 'https://adbot.amazon.com/',
  },
  {
    token: 'bedrockbot',
    operator: 'Amazon Web Services',
    purpose: 'other',
    about: 'Crawls the URLs that an AWS customer chooses for a Bedrock knowledge base.',
    obeysRobots: 'yes',
    docsUrl: 'https://docs.aws.amazon.com/bedrock/latest/userguide/webcrawl-data-source-connector.html',
  },
  {
    token: 'amazon-kendra',
    operator: 'Amazon Web Services',
    purpose: 'other',
    about: 'Crawls the sites that an AWS customer chooses for a Kendra index.',
    obeysRobots: 'yes',
    docsUrl: 'https://docs.aws.amazon.com/kendra/latest/dg/stop-web-crawler.html',
    secondHand: true,
  },
  {
    token: 'amazon-QBusiness',
    operator: 'Amazon Web Services',
    purpose: 'other',
    about: 'Crawls the sites that an AWS customer chooses for Amazon Q Business.',
    obeysRobots: 'yes',
    docsUrl: 'https://docs.aws.amazon.com/amazonq/latest/qbusiness-ug/stop-web-crawler.html',
  },
];
