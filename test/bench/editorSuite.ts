// Runs inside VS Code.

import assert from 'node:assert';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { codes, eventually, execute, includes, open } from '../editor/suites/harness';
import { readNextSources, readRealFiles, stitchedFrom } from '../support/cases';
import { SHAPES } from '../support/shapes';
import { atMost, median, printHead, printRow, printSizes, SIZES, time } from './measure';

const hasMistake = (document) =>
  vscode.languages
    .getDiagnostics(document.uri)
    .some(({ code, range }) => code === 'path-without-slash' && range.start.line === 2);

/** From the change of the document to its diagnostics. Their own event is delayed, so this polls. */
async function toggleMistake(document) {
  const had = hasMistake(document);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(2, 10, 2, 11), had ? '/' : 'x');
  const edited = new Promise((resolve) => {
    const listener = vscode.workspace.onDidChangeTextDocument(() => {
      listener.dispose();
      resolve(performance.now());
    });
  });
  vscode.workspace.applyEdit(edit);
  const start = await edited;
  while (hasMistake(document) === had) await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

const pause = () => new Promise((resolve) => setTimeout(resolve, 150));

async function timeEdits(document) {
  await vscode.window.showTextDocument(document);
  const times = [];
  for (let round = 0; round < 40; round++) times.push(await pause().then(() => toggleMistake(document)));
  return median(times.slice(10));
}

async function realFiles(folder) {
  const files = readRealFiles(folder);
  const seed = Number(process.env.BENCH_SEED);
  let worst = 0;
  const largest = files.filter(({ text }) => text.length < 100_000).sort((a, b) => b.text.length - a.text.length);
  const cases = [
    ...largest.slice(0, 3).map(({ name, text }) => [`${name}, ${Math.round(text.length / 1000)} KB`, text, 10]),
    ...stitchedFrom(files, seed).map(([label, text]) => [
      `Stitched from ${label}, ${Math.round(text.length / 1000)} KB`,
      text,
      40,
    ]),
  ];
  printHead(`In VS Code, on real rules, seed ${seed}`, 'File', 'Edit to errors and warnings');
  for (const [label, text, target] of cases) {
    // Its third line is the one that is toggled.
    const document = await open(`User-agent: dotbot\nCrawl-delay: 5\nDisallow: /account/\n\n${text}`);
    await eventually(() => assert(codes(document).length > 0));
    const isComplete = !codes(document).includes('check-incomplete');
    const taken = await timeEdits(document);
    worst = Math.max(worst, taken);
    printRow(label, atMost(taken, target) + (isComplete ? '' : ', INCOMPLETE'));
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  printRow('The worst', atMost(worst, 40));
}

/** A source is known by its path, so it is a file. */
async function nextSources(folder) {
  const longest =
    folder &&
    readNextSources(folder)
      .filter(({ source, text }) => text && source.includes('disallow: ['))
      .sort((a, b) => b.source.length - a.source.length)[0].source;
  const head = "const own = {\n  disallow:\n         '/account/' };\n";
  const body = (rules) => `export default () => ({ rules: [{ userAgent: '*', ...own }, ${rules}] });\n`;
  const many = Array.from(
    { length: 200 },
    (_, at) => `\n  { userAgent: 'Bot${'x'.repeat(at % 9)}${at}', disallow: ['/a/', '/b/${at}'] }`,
  );
  const cases = [
    ['Three entries', head + body("{ userAgent: 'dotbot', disallow: '/' }, { userAgent: 'CCBot', disallow: '/' }")],
    ['200 entries', head + body(many)],
    ...(longest ? [['The longest real one', head + longest.replaceAll('disallow: [', '$&own.disallow, ')]] : []),
  ];
  printHead('In VS Code, on Next.js sources', 'Source', 'Edit to diagnostics');
  for (const [label, text] of cases) {
    const path = join(mkdtempSync(join(tmpdir(), 'robots-next-')), 'app/robots.ts');
    await vscode.workspace.fs.writeFile(vscode.Uri.file(path), Buffer.from(text));
    printRow(label, atMost(await timeEdits(await vscode.workspace.openTextDocument(path)), 15));
    rmSync(join(path, '../..'), { recursive: true });
  }
}

async function firstDiagnostics() {
  const start = performance.now();
  const document = await open(SHAPES.everyday(2500));
  const shown = performance.now();
  while (codes(document).length === 0) await new Promise((resolve) => setTimeout(resolve));
  printHead('In a new window of VS Code', 'What', 'Once');
  printRow('From opening a robots.txt to its text', atMost(shown - start));
  printRow('From opening a robots.txt to its diagnostics', atMost(performance.now() - start));
}

export async function run() {
  await new Promise((resolve) => setTimeout(resolve, 5000));
  await firstDiagnostics();
  const documents = new Map();
  for (const size of Object.values(SIZES)) {
    documents.set(size, await open(SHAPES.everyday(size)));
    await eventually(() => includes(codes(documents.get(size)), 'crawl-delay-nonstandard'));
  }
  await new Promise((resolve) => setTimeout(resolve, 3000));

  printHead('In VS Code', 'What', ...Object.keys(SIZES));
  await printSizes('Edit to diagnostics', async (size, position) => {
    return atMost(await timeEdits(documents.get(size)), [10, 12, 45][position]);
  });
  const token = new vscode.Position(0, 12);
  const providers = {
    Hover: ['Hover', token],
    Completion: ['CompletionItem', token],
    'Code actions': ['CodeAction', new vscode.Range(token, token)],
    Format: ['FormatDocument', {}],
  };
  for (const [label, [provider, argument]] of Object.entries(providers)) {
    await printSizes(label, async (size) =>
      atMost(await time(() => execute(provider, documents.get(size).uri, argument))),
    );
  }
  if (process.env.BENCH_CASES) await realFiles(process.env.BENCH_CASES);
  await nextSources(process.env.BENCH_CASES);
}
