// The names of an opt-out from AI training.

import { crawlersOfPurpose, tokensOf } from './catalogue';

export { TRAINING_TOKEN } from './data/sharedToken';

/** The shared token is the first. */
export const TRAINING_SET = tokensOf(crawlersOfPurpose('ai-training'));

/** The ai.robots.txt list ties these to training. We have no word on that from their operators. */
export const UNVERIFIED_TRAINERS = [
  'Cotoyogi',
  'ICC-Crawler',
  'TerraCotta',
  'TikTokSpider',
  'cohere-training-data-crawler',
];

const names = new Set([...TRAINING_SET, ...UNVERIFIED_TRAINERS].map((token) => token.toLowerCase()));

export const isTrainingName = (token: string): boolean => names.has(token.toLowerCase());
