// What an edit says that it does, beyond what was asked.
import { describe, expect, test } from 'vitest';
import { TRAINING_SET } from '../../server/src/crawlers/training';
import { planEdit } from '../../server/src/edits/crawlers/crawlerEdit';
import { Analysis } from '../../server/src/engine/analysis';
import { crawlerActions } from '../../server/src/lsp/features/crawlerActions';
import { cautionsForEdit } from '../../server/src/reports/cautions';
import { blockedOfCompany, candidatesFor } from '../../server/src/reports/selection';
import { allows, codesOf, edited, file, findingsOf } from '../support/text';

function cautions(text, request) {
  const analysis = new Analysis(text);
  return cautionsForEdit(analysis, planEdit(analysis, request).after, request);
}
const titles = (text, token) => crawlerActions(new Analysis(text), token).fixes.map(({ title }) => title);
const rules = (count) => Array.from({ length: count }, (_, at) => `Disallow: /p${at}/`).join(' | ');

test('a crawler with rules of its own is offered no Unblock, and the titles say what becomes of them', () =>
  expect(
    titles(file(`UA: * | Disallow: /a | UA: GPTBot | ${rules(25)}`), 'GPTBot').filter((title) =>
      /^(Unb|Block GPT|Remove)/.test(title),
    ),
  ).toEqual([
    'Block GPTBot, in place of its 25 rules',
    expect.stringMatching(/^Remove the 25 rules of GPTBot and follow \* \(blocks .* allows /),
  ]));

test('an edit that adds more than 50 rules says so', () => {
  const slow = { action: 'slow', tokens: ['dotbot'] };
  expect([50, 51].map((count) => cautions(file(`UA: * | ${rules(count)}`), slow).size)).toEqual([
    undefined,
    'This adds 51 rules to the file.',
  ]);
  expect(titles(file(`UA: * | ${rules(60)} | UA: dotbot`), 'dotbot')).toContainEqual(
    expect.stringMatching(/^Slow dotbot.*adds 60 rules/),
  );
});

test('only a rule that is longer is said to keep URLs blocked', () => {
  const text = file('UA: * | Disallow: /blog/drafts/ | UA: GPTBot | Disallow: / | UA: MJ12bot | Disallow: /');
  const allowing = (path) => cautions(text, { action: 'allow', tokens: ['*'], paths: [path] }).stillBlocked;
  expect(allowing('/about$')).toBeUndefined();
  expect(allowing('/blog/drafts')).toBe('Some URLs there stay blocked, by the longer Disallow: /blog/drafts/.');
});

test('Unblock names the rules that still apply', () =>
  expect(
    cautions(file('UA: * | Disallow: /admin/ | Disallow: /'), { action: 'unblock', tokens: ['bingbot'] }).stillBlocked,
  ).toBe('Other rules still apply to bingbot: Disallow: /admin/.'));

describe.each(['ClaudeBot', 'Google-Extended'])('after the AI opt-out, %s', (token) => {
  const START = file('UA: * | Disallow: /cart/');
  const optedOut = edited(START, 'block', TRAINING_SET);
  const unblocked = edited(optedOut, 'unblock', [token]);

  test('is said to stay opted out when it is unblocked or unticked', () => {
    const requests = [
      [optedOut, { action: 'unblock', tokens: [token] }],
      [START, { action: 'block', tokens: TRAINING_SET.filter((each) => each !== token) }],
    ];
    for (const [text, request] of requests)
      expect(cautions(text, request).stillOptedOut).toContain(`still applies to ${token},`);
    expect(codesOf(unblocked)).toEqual([]);
    expect(titles(unblocked, '__usage_ai-training')).toContainEqual(
      expect.stringContaining(`Let ${token} use the site`),
    );
  });

  test('can be exempted, with no warning, and blocked again', () => {
    for (const text of [optedOut, unblocked]) {
      const exempt = edited(text, 'unblock', [token], { exempt: true });
      expect(exempt).toContain(`exempt on purpose\nUser-agent: ${token}\n`);
      expect(['/', '/cart/'].map((url) => allows(exempt, token, url))).toEqual([true, false]);
      expect(codesOf(exempt)).toEqual([]);
      expect(edited(exempt, 'unblock', [token], { exempt: true })).toBe(exempt);
      expect(edited(exempt, 'block', [token])).not.toContain('exempt');
    }
  });

  test('is exempted, with a caution, where only a group of its own can unblock it', () =>
    expect(
      cautions(edited(file('UA: * | Disallow: /'), 'block', TRAINING_SET), { action: 'unblock', tokens: [token] })
        .training,
    ).toContain(`exempts ${token}`));
});

test('a second opt-out leaves an exempt crawler unticked', () => {
  const optedOut = edited(file('UA: * | Disallow: /a'), 'block', ['__usage_ai-training', 'ClaudeBot']);
  const analysis = new Analysis(edited(optedOut, 'unblock', ['ClaudeBot'], { exempt: true }));
  const { candidates } = candidatesFor(analysis, { action: 'block', purposes: ['ai-training'] });
  expect(candidates.find(({ token }) => token === 'ClaudeBot')).toMatchObject({ included: false, isExempt: true });
});

test('a company is unblocked by the names that the file blocks', () => {
  const analysis = new Analysis(file('UA: anthropic-ai | UA: ClaudeBot | Disallow: /'));
  expect(blockedOfCompany(analysis, ['ClaudeBot', 'Claude-User'])).toEqual(['ClaudeBot', 'anthropic-ai']);
});

test("the note on *'s Crawl-delay names no crawler that has its own group", () =>
  expect(
    findingsOf(file('UA: * | Crawl-delay: 5 | Disallow: | | UA: bingbot | Disallow:'))[0].details.message,
  ).not.toContain('bingbot'));
