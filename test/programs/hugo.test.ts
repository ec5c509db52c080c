// Generated templates are rendered by Hugo itself, in every environment, before and after an edit.

import * as fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { assertEdited, assertForeseen, EDITS, templatesOf, WORLDS } from '../support/branches';
import { project } from '../support/cli';
import { requireProgram } from '../support/programs';
import { editedSource, readTemplate } from '../support/sources';

const templates = templatesOf({
  conditions: [
    'hugo.IsProduction',
    'not hugo.IsProduction',
    'ne hugo.Environment "production"',
    'site.Params.a',
    '.Site.Params.b',
    '$live',
    '$off',
    'and site.Params.a (not site.Params.b)',
    'hugo.IsProduction | or (eq site.Params.a true)',
    'in (slice "staging") hugo.Environment',
  ],
  head: '{{ $live := eq hugo.Environment "production" }}{{/* why */}}{{ $off := true }}{{ if $live }}{{ $off = false }}{{ end }}\n',
  tag: (code, trim) => `{{${trim} ${code} }}`,
  elseIf: 'else if',
  end: 'end',
});

test('Hugo writes what we say, and an edit changes nobody else', async () => {
  const cases = (await fc.sample(fc.tuple(templates, fc.constantFrom(...EDITS)), { seed: 1, numRuns: 400 }))
    .map(([text, request]) => ({
      text,
      request,
      source: readTemplate(text),
      after: editedSource(text, request, readTemplate),
    }))
    .filter(({ source }) => source.kind === 'template');
  const { folder, read } = project({
    'hugo.toml': 'disableKinds = ["taxonomy", "term", "rss", "sitemap"]\n',
    'layouts/index.html':
      '{{ range resources.Match "*.txt" }}{{ (resources.ExecuteAsTemplate .Name $ .).Publish }}{{ end }}',
    ...Object.fromEntries(
      cases.flatMap(({ text, after }, at) => [
        [`assets/before${at}.txt`, text],
        [`assets/after${at}.txt`, after.refused ? text : after],
      ]),
    ),
  });
  for (const world of WORLDS) {
    const env = { ...process.env, HUGO_PARAMS_A: world.a ? 'yes' : '', HUGO_PARAMS_B: world.b ? 'yes' : '' };
    execFileSync(requireProgram('HUGO', 'hugo'), ['--quiet', '--environment', world.env], { cwd: folder, env });
    cases.forEach(({ text, request, source, after }, at) => {
      const real = read(`public/before${at}.txt`);
      assertForeseen(source, real, world);
      if (!after.refused) assertEdited(real, read(`public/after${at}.txt`), request, world, `${text}\n${after}`);
    });
  }
  expect(cases.filter(({ after }) => !after.refused).length).toBeGreaterThan(200);
}, 120_000);
