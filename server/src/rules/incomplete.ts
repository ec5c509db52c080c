import type { Check, Code } from './check';

const tangled = (index: number): string => `Disallow: /*${[...index.toString(2).padStart(13, '0')].join('*')}\n`;

const code: Code = {
  code: 'check-incomplete',
  severity: 'information',
  description:
    'The rules are too many and too tangled to compare with each other in reasonable time. Verdicts on URLs are still exact.',
  get bad() {
    return `User-agent: *\n${Array.from({ length: 3000 }, (_, index) => tangled(index)).join('')}`;
  },
  badInWords: 'Thousands of rules with a dozen wildcards each.',
  good: 'User-agent: *\nDisallow: /*?*sort=\n',
};

export const incomplete: Check = {
  codes: [code],
  run(context) {
    if (!context.budget.exhausted) return;
    const line = context.file.records[0]!;
    const message =
      'There are too many overlapping rules to compare them all, so some overridden, redundant or dropped rules may not be reported.';
    context.report(code, line, { span: line, message });
  },
};
