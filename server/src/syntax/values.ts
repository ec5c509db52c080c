/** The seconds of a Crawl-delay value, where parsers take it as a number. */
export function parseDelay(value: string): number | undefined {
  return value.length <= 20 && /^(\d+(\.\d*)?|\.\d+)$/.test(value) ? Number(value) : undefined;
}

export function isAbsoluteUrl(value: string): boolean {
  return /^(https?|ftp):\/\/[^\s/?#]/i.test(value);
}

export interface PreferenceKey {
  readonly key: string;
  readonly values: readonly string[];
  readonly meaning: string;
}

export const SIGNAL_KEYS: readonly PreferenceKey[] = [
  { key: 'search', values: ['yes', 'no'], meaning: 'Building a search index and showing results' },
  { key: 'ai-input', values: ['yes', 'no'], meaning: 'Giving the content to an AI model as it answers' },
  { key: 'ai-train', values: ['yes', 'no'], meaning: 'Training or fine-tuning AI models' },
  {
    key: 'use',
    values: ['immediate', 'reference', 'full'],
    meaning: "The most that AI may do with the content. Cloudflare's /crawl endpoint obeys it",
  },
];

export const USAGE_KEYS: readonly PreferenceKey[] = [
  { key: 'train-ai', values: ['y', 'n'], meaning: 'Training AI models' },
  { key: 'ai-use', values: ['y', 'n'], meaning: 'Use by AI models' },
  { key: 'search', values: ['y', 'n'], meaning: 'Search' },
];
