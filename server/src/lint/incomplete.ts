import type { Code } from './types';

const tangled = (index: number): string =>
  `${index % 2 ? 'Allow' : 'Disallow'}: /*${[...index.toString(4).padStart(7, '0')].join('*')}\n`;

export const INCOMPLETE: Code = {
  code: 'check-incomplete',
  severity: 'information',
  description:
    'The rules are too many and too complex to compare with each other in reasonable time. Results for URLs are still exact.',
  get bad() {
    return `User-agent: *\n${Array.from({ length: 8000 }, (_, index) => tangled(index)).join('')}`;
  },
  badInWords: 'Thousands of rules with seven wildcards each.',
  good: 'User-agent: *\nDisallow: /*?*sort=\n',
};

export const INCOMPLETE_MESSAGE =
  'There are too many overlapping rules to compare them all, so some overridden, redundant or dropped rules may not be reported.';
