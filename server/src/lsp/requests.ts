// The custom requests about a document.

import * as v from 'valibot';
import type { Connection } from 'vscode-languageserver';
import { addExpectation } from '../config/addExpectation';
import { boolean, number, oneOf, optional, READING_NAMES, text, texts } from '../config/schema';
import { readNames, requireMeant, splitNames, tokensFor } from '../crawlers/typedNames';
import { planEdit } from '../edits/crawlers/crawlerEdit';
import { serverBlock } from '../edits/serverBlock';
import { patternsInList } from '../edits/typedPaths';
import { Analysis } from '../engine/analysis';
import { READINGS } from '../engine/readings';
import type { Host } from '../inputs/host';
import { fetchLiveFile } from '../inputs/liveFile';
import type { Site } from '../inputs/site/site';
import type { UrlList } from '../inputs/urlList';
import { readTypedList } from '../inputs/urlList';
import { loadNext } from '../next/load';
import { ACTIONS, THIS_SITE, WEB_SERVERS, type Action } from '../protocol';
import { cautionsForEdit, cautionsForServerBlock, exemptibleAfter } from '../reports/cautions';
import { changes } from '../reports/changes';
import { overview } from '../reports/overview';
import { pageChanges } from '../reports/pageChanges';
import { withActions } from '../reports/rowActions';
import { candidatesFor, namesToUndo } from '../reports/selection';
import { savingOf } from '../reports/traffic/saving';
import { urlReport } from '../reports/urlReport';
import { testUrls } from '../reports/urlTest';
import { exceeds, INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { attempt, UserError } from '../userError';
import type { OpenDocument } from './features/openDocument';
import { SourceDocument } from './features/sourceDocument';
import type { OpenLog } from './openLog';
import { placeForProject } from './projects';
import { orRefused, requestServer } from './serve';
import { sourceReader, withList } from './urlSources';
import type { Workspace } from './workspace';

const action = oneOf(ACTIONS);
const PAGES_SHOWN = 100;

const listOf = ({ pages, summary }: Site): UrlList => ({ urls: pages.items.map(({ url }) => url), notes: [summary] });

const names = optional(texts);
const expectEntry = v.object({ crawlers: names, purposes: names, allowed: names, blocked: names });
const urlSource = v.object({ location: text, network: v.union([boolean, v.array(text)]), revision: number });

const knownIn = ({ analysis, options }: OpenDocument, action: Action | undefined): string[] => [
  ...(options.knownTokens ?? []),
  ...namesToUndo(analysis, action),
];

/** The panel sends the same list or baseline with every keystroke. */
function rememberingLast<Value>(compute: (input: string) => Value): (input: string) => Value {
  let last: { input: string; value: Value } | undefined;
  return (input) => (last = last?.input === input ? last : { input, value: compute(input) }).value;
}

export function serveRequests(connection: Connection, workspace: Workspace, host: Host, openLog: OpenLog): void {
  const serve = requestServer(connection, workspace);
  const analysisOf = (uri: string): Analysis => workspace.require(uri).analysis;
  const typedList = rememberingLast(readTypedList);
  const readSource = sourceReader(host);
  const baselineOf = rememberingLast(async (before) => {
    if (exceeds(before, MAX_INPUT_BYTES)) throw new UserError(INPUT_TOO_LARGE);
    const plain = new Analysis(before);
    if (plain.foreign !== 'source code') return plain;
    const { readNextSource } = await loadNext();
    const source = attempt(() => readNextSource(before));
    if (source instanceof UserError)
      throw new UserError(`The earlier version is source code that is not read. ${source.message}`);
    return source.branches[0].analysis;
  });

  serve(
    'robotsTxt/test',
    v.object({ uri: text, agent: text, urls: texts, reading: optional(oneOf(READING_NAMES)) }),
    ({ uri, agent, urls, reading }) =>
      testUrls(
        analysisOf(uri),
        agent,
        urls,
        READINGS.find(({ name }) => name === reading),
      ),
  );
  serve(
    'robotsTxt/edit',
    v.object({
      uri: text,
      action,
      tokens: texts,
      delay: optional(number),
      paths: optional(texts),
      wildcardOnly: optional(boolean),
      exempt: optional(boolean),
    }),
    (params) => {
      const document = workspace.require(params.uri);
      const { analysis, options } = document;
      return orRefused(() => {
        for (const token of params.tokens) requireMeant(token.trim(), knownIn(document, params.action));
        const { edits, after } = planEdit(analysis, params);
        return {
          edits: document.textEdits(edits, 'crawlers'),
          version: document.version,
          cautions: cautionsForEdit(analysis, after, params, options.expectations),
          exemptible: exemptibleAfter(after, params),
        };
      });
    },
  );

  serve('robotsTxt/names', v.object({ uri: text, text, action: optional(action) }), (params) => {
    const known = knownIn(workspace.require(params.uri), params.action);
    return splitNames(params.text).map((name) => ({ name, tokens: tokensFor(name, known) }));
  });
  serve('robotsTxt/paths', v.object({ uri: text, list: text, action: optional(action) }), (params) =>
    orRefused(() => ({ patterns: patternsInList(analysisOf(params.uri), params.list, params.action) })),
  );
  serve('robotsTxt/configFile', v.object({ uri: text, root: optional(text) }), ({ uri, root }) =>
    orRefused(() => placeForProject(host, uri, root)),
  );
  serve('robotsTxt/expect', v.object({ text, entry: expectEntry }), (params) =>
    orRefused(async () => ({ text: await addExpectation(params.text, params.entry) })),
  );
  serve(
    'robotsTxt/compare',
    v.object({ uri: text, before: text, status: optional(number) }),
    async ({ uri, before, status }) => {
      const baseline = await baselineOf(before);
      const { analysis, options } = workspace.require(uri);
      const compared = changes(baseline, analysis, status);
      const saving = openLog.log && compared.rows.length > 0 ? savingOf(baseline, analysis, openLog.log) : undefined;
      const result = { ...compared, saving };
      const site = options.surroundings?.site;
      // Under a sub-path this file is not the one that crawlers read.
      if (site?.base !== '/') return result;
      const changed = result.changes.map(({ agent }) => agent);
      return {
        ...result,
        site: {
          summary: site.summary,
          pages: pageChanges(baseline, analysis, site.pages, changed, PAGES_SHOWN),
        },
      };
    },
  );
  serve(
    'robotsTxt/urlReport',
    v.object({ uri: text, list: text, source: optional(urlSource), agent: optional(text), limit: number }),
    async ({ uri, list, source, agent, limit }) => {
      const agents = readNames([agent ?? ''], workspace.require(uri).options.knownTokens);
      const read =
        source?.location === THIS_SITE
          ? listOf(await workspace.requireSite(uri))
          : source
            ? await readSource(source)
            : typedList(list);
      const analysis = analysisOf(uri);
      const report = urlReport(analysis, { urls: read.urls, agents, limit });
      const rows = report.rows.map((row) => withActions(analysis, row, agents.length > 0));
      return withList({ ...report, rows }, read, host);
    },
  );
  serve('robotsTxt/generated', v.object({ uri: text }), ({ uri }) =>
    orRefused(() => {
      const document = workspace.require(uri);
      if (!(document instanceof SourceDocument)) throw new UserError('This file is no Next.js app/robots.ts.');
      return { text: document.generated };
    }),
  );
  serve('robotsTxt/overview', v.object({ uri: text }), ({ uri }) => overview(analysisOf(uri)));
  serve(
    'robotsTxt/candidates',
    v.object({
      uri: text,
      action,
      tokens: optional(texts),
      purposes: optional(texts),
      operator: optional(text),
      partly: optional(boolean),
    }),
    (params) => candidatesFor(analysisOf(params.uri), params),
  );
  serve('robotsTxt/serverBlock', v.object({ server: oneOf(WEB_SERVERS), tokens: texts }), ({ server, tokens }) =>
    orRefused(() => ({ text: serverBlock(server, tokens), cautions: cautionsForServerBlock(tokens) })),
  );
  serve('robotsTxt/fetch', v.object({ address: text }), ({ address }) => orRefused(() => fetchLiveFile(host, address)));
}
