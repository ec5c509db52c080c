import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/cli';
import { requireProgram } from '../support/programs';

const SESSION = `
local function wait(what, holds) assert(vim.wait(20000, holds, 20), what) end
wait('a diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
print(vim.diagnostic.get(0)[1].code)

vim.api.nvim_win_set_cursor(0, { 1, 14 })
vim.lsp.buf.hover()
wait('the hover', function() return #vim.api.nvim_list_wins() > 1 end)
print(table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 0, -1, false), ' '))

vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == 'Block all Diffbot agents' end })
wait('the fix', function() return vim.bo.modified and #vim.diagnostic.get(0) == 0 end)
vim.cmd('write')
`;

function inNeovim(path, text, session) {
  const [, setup] = /```lua\n([^]*?)```/.exec(readFileSync('docs/other-editors.md', 'utf8'));
  const { folder, read } = project({ 'init.lua': setup, 'session.lua': session, [path]: text });
  symlinkSync(resolve('dist/cli.js'), join(folder, 'robotstxt'));
  const { stderr } = spawnSync(
    requireProgram('NVIM', 'nvim'),
    ['--headless', '-n', '-i', 'NONE', '-u', 'init.lua', path, '+luafile session.lua', '+qa!'],
    {
      cwd: folder,
      env: { ...process.env, PATH: folder + delimiter + process.env.PATH, XDG_STATE_HOME: folder },
      encoding: 'utf8',
    },
  );
  return { stderr, read };
}

const BLOCK = 'User-agent: Diffbot\nDisallow: /\n';

test.each([
  ['robots.staging.txt', BLOCK],
  ['robots.txt.liquid', BLOCK],
  ['robots.njk', BLOCK],
  ['app/robots.ts', "export default () => ({ rules: { userAgent: 'Diffbot', disallow: '/' } });"],
  ['src/pages/robots.txt.ts', `export const GET = () => new Response(${JSON.stringify(BLOCK)});`],
])('Neovim attaches to %s', (path, text) =>
  expect(inNeovim(path, text, SESSION.split('\n\n')[0]).stderr).toContain('missing-companion-group'),
);

test('Neovim, set up from the docs, shows a diagnostic and a hover, and applies a quick fix', () => {
  const { stderr, read } = inNeovim('robots.txt', BLOCK, SESSION);
  expect(stderr).toMatch(/missing-companion-group[^]*Knowledge Graph/);
  expect(read('robots.txt')).toBe('User-agent: Diffbot\nDisallow: /\n\nUser-agent: Diffbot-User\nDisallow: /\n');
});
