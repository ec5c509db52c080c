// Sources with conditions, and what must be true of them wherever they are really run.

import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { Analysis } from '../../server/src/engine/analysis';
import { productionBranches } from '../../server/src/sources/source';

const AGENTS = ['Googlebot', 'YandexBot', 'GPTBot', 'CCBot', 'dotbot', 'Other'];
const PATHS = ['/', '/a', '/b/c', '/drafts/x'];

export const WORLDS = ['production', 'staging'].flatMap((env) =>
  [true, false].flatMap((a) => [true, false].map((b) => ({ env, a, b }))),
);

export const EDITS = [
  { action: 'block', tokens: ['GPTBot'] },
  { action: 'block', tokens: ['CCBot', 'dotbot'] },
  { action: 'slow', tokens: ['dotbot'] },
  { action: 'unblock', tokens: ['GPTBot'] },
  { action: 'block', tokens: ['*'], paths: ['/drafts/'] },
  { action: 'allow', tokens: ['GPTBot'], paths: ['/a'] },
];

const resultsOf = (analysis, agent) => PATHS.map((path) => analysis.readBy(agent).judge(agent)(path).allowed);

/** Some branch gives the real results wherever it gives any, and on the live site it is one that we call production. */
export function assertForeseen(source, real, { env }) {
  const truth = new Analysis(real);
  const isTrue = ({ analysis }) =>
    AGENTS.every(
      (agent) => analysis.doubtAbout(agent) || String(resultsOf(analysis, agent)) === String(resultsOf(truth, agent)),
    );
  assert.ok(
    (env === 'production' ? productionBranches(source) : source.branches).some(isTrue),
    `No branch of\n${source.text}\nwrites\n${real}`,
  );
}

/** Nobody else changes, and production gets what was asked. */
export function assertEdited(before, after, { action, tokens, paths }, { env }, label) {
  const [was, is] = [new Analysis(before), new Analysis(after)];
  const isClosed = was.standard.rulesFor('Googlebot').closesSite;
  for (const agent of AGENTS) {
    const [old, current] = [resultsOf(was, agent), resultsOf(is, agent)];
    PATHS.forEach((path, at) => {
      const isNamed =
        (tokens.includes(agent) || tokens[0] === '*') &&
        action !== 'slow' &&
        (paths ?? ['/']).some((each) => path.startsWith(each));
      const wanted = action !== 'block';
      const message = `${agent} ${path} in ${env}\n${label}\n${before}\n${after}`;
      if (!isNamed) assert.equal(current[at], old[at], message);
      else if (env === 'production' && (action === 'block' || (action === 'allow' && !isClosed)))
        assert.equal(current[at], wanted, message);
      else assert.ok(current[at] === old[at] || current[at] === wanted, message);
    });
  }
}

const RULES = ['Disallow: /', 'Disallow: /a', 'Allow: /a', 'Disallow: /b/', 'Allow: /', 'Disallow:'];

/** `tag` writes a tag, given its keyword, its code and how it trims. */
export function templatesOf({ conditions, tag, head, elseIf, end }) {
  const rule = fc.constantFrom(...RULES).map((line) => `${line}\n`);
  const joined = (part, minLength = 0) => fc.array(part, { minLength, maxLength: 2 }).map((parts) => parts.join(''));
  const choice = (body) =>
    fc
      .tuple(
        fc.constantFrom(...conditions),
        body,
        fc.option(fc.tuple(fc.constantFrom(...conditions), body), { freq: 2 }),
        fc.option(body),
        fc.constantFrom('', '-'),
        fc.constantFrom('\n', '\n', ''),
      )
      .map(([test, first, second, last, trim, gap]) => {
        const line = (code) => tag(code, trim) + (trim ? '\n' : gap);
        return (
          line(`if ${test}`) +
          first +
          (second ? line(`${elseIf} ${second[0]}`) + second[1] : '') +
          (last === null ? '' : line('else') + last) +
          line(end)
        );
      });
  const group = (rules) =>
    fc
      .tuple(fc.constantFrom('*', '*', 'GPTBot', 'dotbot'), rules, fc.constantFrom('\n', ''))
      .map(([agent, body, gap]) => `User-agent: ${agent}\n${body}${gap}`);
  const anyGroup = group(joined(fc.oneof(rule, choice(joined(rule))), 1));
  return fc
    .tuple(
      joined(fc.oneof(anyGroup, choice(joined(group(joined(rule, 1)), 1))), 1),
      fc.constantFrom('', 'Sitemap: https://example.com/s.xml\n'),
    )
    .map(([groups, foot]) => head + groups + foot);
}
