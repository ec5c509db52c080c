import { execFileSync } from 'node:child_process';
import * as vscode from 'vscode';
import { everywhere, openSample } from './everywhere';
import { action, checkProblems, codes, equal, eventually, includes, open, settings } from './harness';
import { runAll } from './runAll';

const desktop = {
  async 'the usual file names are taken, and programs are not'() {
    for (const name of ['robots.staging.txt', 'robots-prod.txt', 'robots.txt.liquid', 'Robots.txt'])
      equal((await open('', name)).languageId, 'robots-txt');
    equal((await open('', 'robots.txt.ts')).languageId, 'typescript');
  },

  async 'every command in the manifest exists'() {
    const { contributes } = vscode.extensions.all.find(({ id }) => id.endsWith('.vscode-robots-txt')).packageJSON;
    const registered = await vscode.commands.getCommands();
    equal(
      contributes.commands.filter(({ command }) => !registered.includes(command)),
      [],
    );
  },

  async 'a quick fix adds a token to the known ones'() {
    const document = await openSample();
    const { command } = await action(document, 'ExampleFetcher', 'Add ExampleFetcher to your known tokens');
    await vscode.commands.executeCommand(command.command, ...command.arguments);
    await eventually(() => equal(codes(document).includes('unknown-token'), false));
    await settings().update('knownTokens', undefined);
  },

  async 'fix-all applies the safe fixes only'() {
    const document = await open('User-agent: *\nDisallow: /a\nDisallow: /a\nDisallow: b\n');
    await eventually(() => includes(codes(document), 'duplicate-rule'));
    await vscode.commands.executeCommand('editor.action.fixAll');
    await eventually(() => equal(document.getText(), 'User-agent: *\nDisallow: /a\nDisallow: b\n'));
  },

  async 'UTF-16, which VS Code decodes, is still reported'() {
    const document = await open(Buffer.from('\uFEFFUser-agent: *\nDisallow: /a\n', 'utf16le'));
    await eventually(() => equal(codes(document), ['encoding']));
  },

  async 'a killed server comes back'() {
    const document = await openSample();
    execFileSync('pkill', ['-KILL', '-P', String(process.pid), '-f', 'dist/server.js']);
    const edit = new vscode.WorkspaceEdit();
    edit.insert(document.uri, new vscode.Position(0, 0), 'Disallow: /stray\n');
    await vscode.workspace.applyEdit(edit);
    await eventually(() => includes(codes(document), 'rule-outside-group'));
  },
};

export const run = () => runAll('desktop', { ...everywhere, ...desktop }, checkProblems);
