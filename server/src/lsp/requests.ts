// The custom requests. Their parameters come from outside, so each is checked before use.

import { ErrorCodes, LSPErrorCodes, ResponseError, type Connection } from 'vscode-languageserver';
import { cautionsForEdit, cautionsForServerBlock } from '../answers/cautions';
import { changes } from '../answers/changes';
import { identify } from '../answers/identify';
import { InputError } from '../answers/inputError';
import { fetchLiveFile } from '../answers/liveFile';
import { overview } from '../answers/overview';
import { candidatesFor } from '../answers/selection';
import { MARKDOWN } from '../answers/style';
import { readUrlList } from '../answers/urlList';
import { urlReport } from '../answers/urlReport';
import { testUrls } from '../answers/urlTest';
import { planEdit } from '../edits/crawlerEdit';
import { Refusal } from '../edits/goal';
import { serverBlock } from '../edits/serverBlock';
import { patternsInList } from '../edits/typedPaths';
import { Analysis } from '../policy/analysis';
import { READINGS } from '../policy/reading';
import { ACTIONS, type Method, type Params, type Result } from '../protocol';
import { exceeds, INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { fieldsOf } from './settings';
import type { Workspace } from './workspace';

type Shape = readonly [description: string, fits: (value: unknown) => boolean];

const text: Shape = ['a string', (value) => typeof value === 'string'];
const number: Shape = ['a number', (value) => typeof value === 'number'];
const flag: Shape = ['true or false', (value) => typeof value === 'boolean'];
const texts: Shape = ['an array of strings', (value) => Array.isArray(value) && value.every(text[1])];
const oneOf = (...choices: string[]): Shape => [
  `one of ${choices.join(', ')}`,
  (value) => choices.some((choice) => choice === value),
];
const optional = ([description, fits]: Shape): Shape => [description, (value) => value === undefined || fits(value)];
const action = oneOf(...ACTIONS);

/** The panel sends the same list or baseline with every keystroke. */
function rememberingLast<Value>(compute: (input: string) => Value): (input: string) => Value {
  let last: { input: string; value: Value } | undefined;
  return (input) => (last = last?.input === input ? last : { input, value: compute(input) }).value;
}

export function serveRequests(connection: Connection, workspace: Workspace): void {
  function serve<M extends Method>(
    method: M,
    shapes: Record<keyof Params<M>, Shape>,
    answer: (params: Params<M>) => Result<M> | Promise<Result<M>>,
  ): void {
    connection.onRequest(method, (raw: unknown): unknown => {
      const params = Object.fromEntries(Object.entries(fieldsOf(raw)).filter(([, value]) => value !== null));
      for (const [name, [description, fits]] of Object.entries<Shape>(shapes)) {
        if (!fits(params[name]))
          throw new ResponseError(ErrorCodes.InvalidParams, `${method}: "${name}" must be ${description}.`);
      }
      try {
        return answer(params as Params<M>);
      } catch (error) {
        throw error instanceof InputError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
      }
    });
  }
  const analysisOf = (uri: string): Analysis => workspace.require(uri).analysis;
  const urlsOf = rememberingLast(readUrlList);
  const baselineOf = rememberingLast((before) => {
    if (exceeds(before, MAX_INPUT_BYTES)) throw new InputError(INPUT_TOO_LARGE);
    return new Analysis(before);
  });

  serve(
    'robotsTxt/test',
    { uri: text, agent: text, urls: texts, reading: optional(oneOf(...READINGS.keys())) },
    ({ uri, agent, urls, reading }) => testUrls(analysisOf(uri), agent, urls, READINGS.get(reading ?? '')),
  );
  serve(
    'robotsTxt/edit',
    { uri: text, action, tokens: texts, delay: optional(number), paths: optional(texts) },
    (params) => {
      const document = workspace.require(params.uri);
      const result = planEdit(document.analysis, params);
      if ('refused' in result) return { refused: result.refused, line: result.obstacle?.line.index };
      const cautions = cautionsForEdit(document.analysis, result.after, params.tokens);
      return { edits: document.textEdits(result.edits), version: document.version, cautions };
    },
  );
  serve('robotsTxt/paths', { uri: text, list: text }, ({ uri, list }) => {
    try {
      return { patterns: patternsInList(analysisOf(uri), list) };
    } catch (error) {
      if (error instanceof Refusal) return { refused: error.message };
      throw error;
    }
  });
  serve('robotsTxt/compare', { uri: text, before: text }, ({ uri, before }) =>
    changes(baselineOf(before), analysisOf(uri)),
  );
  serve(
    'robotsTxt/urlReport',
    { uri: text, list: text, agent: optional(text), limit: number },
    ({ uri, list, agent, limit }) => urlReport(analysisOf(uri), { urls: urlsOf(list), agent, limit }),
  );
  serve('robotsTxt/overview', { uri: text }, ({ uri }) => overview(analysisOf(uri)));
  serve(
    'robotsTxt/candidates',
    {
      uri: text,
      action,
      tokens: optional(texts),
      purposes: optional(texts),
      operator: optional(text),
      partly: optional(flag),
    },
    (params) => candidatesFor(analysisOf(params.uri), params),
  );
  serve('robotsTxt/identify', { uri: optional(text), text }, (params) => ({
    markdown: identify(params.text, params.uri === undefined ? undefined : analysisOf(params.uri), MARKDOWN),
  }));
  serve('robotsTxt/serverBlock', { server: oneOf('nginx', 'apache'), tokens: texts }, ({ server, tokens }) => ({
    ...serverBlock(server, tokens),
    cautions: cautionsForServerBlock(tokens),
  }));
  serve('robotsTxt/fetch', { address: text }, ({ address }) => fetchLiveFile(address));
}
