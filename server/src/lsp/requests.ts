// The custom requests about a document.

import * as v from 'valibot';
import type { Connection } from 'vscode-languageserver';
import { boolean, number, oneOf, optional, READING_NAMES, text, texts } from '../config/schema';
import { readNames, requireMeant, splitNames, tokensFor } from '../crawlers/typedNames';
import { serverBlock } from '../edits/serverBlock';
import { patternsInList } from '../edits/typedPaths';
import { Analysis } from '../engine/analysis';
import { READINGS } from '../engine/readings';
import type { Host } from '../inputs/host';
import { fetchLiveFile } from '../inputs/liveFile';
import type { Site } from '../inputs/site/site';
import type { UrlList } from '../inputs/urlList';
import { readTypedList } from '../inputs/urlList';
import { compareSources, pairsOf } from '../project/compare';
import { editCrawlers } from '../project/edit';
import { testInProduction } from '../project/test';
import { ACTIONS, THIS_SITE, WEB_SERVERS, type Action } from '../protocol';
import { cautionsForServerBlock } from '../reports/cautions';
import { overview } from '../reports/overview';
import { withActions } from '../reports/rowActions';
import { blockedOfCompany, candidatesFor, namesToUndo } from '../reports/selection';
import { savingOf } from '../reports/traffic/saving';
import { urlReport } from '../reports/urlReport';
import { generatedText, isStaging } from '../sources/source';
import { UserError } from '../userError';
import { baselineReader } from './baseline';
import type { OpenDocument } from './features/openDocument';
import type { OpenLog } from './openLog';
import { orRefused, requestServer } from './serve';
import { sourceReader, withList } from './urlSources';
import type { Workspace } from './workspace';

const action = oneOf(ACTIONS);
const PAGES_SHOWN = 100;

const listOf = ({ pages, summary }: Site): UrlList => ({ urls: pages.items.map(({ url }) => url), notes: [summary] });

const onBranch = { uri: text, branch: optional(text) };
const urlSource = v.object({ location: text, network: v.union([boolean, v.array(text)]), revision: number });

const knownIn = ({ analysis, options }: OpenDocument, action: Action | undefined): string[] => [
  ...(options.knownTokens ?? []),
  ...namesToUndo(analysis, action),
];

/** The panel sends the same list with every keystroke. */
function rememberingLast<Value>(compute: (input: string) => Value): (input: string) => Value {
  let last: { input: string; value: Value } | undefined;
  return (input) => (last = last?.input === input ? last : { input, value: compute(input) }).value;
}

export function serveRequests(connection: Connection, workspace: Workspace, host: Host, openLog: OpenLog): void {
  const serve = requestServer(connection, workspace);
  const analysisOf = (uri: string, branch?: string): Analysis => workspace.require(uri, branch).analysis;
  const typedList = rememberingLast(readTypedList);
  const readList = sourceReader(host);
  const baselineOf = baselineReader(workspace);

  serve(
    'robotsTxt/test',
    v.object({ uri: text, agent: text, urls: texts, reading: optional(oneOf(READING_NAMES)) }),
    ({ uri, agent, urls, reading }) =>
      testInProduction(
        workspace.require(uri).source,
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
      return orRefused(() => {
        for (const token of params.tokens) requireMeant(token.trim(), knownIn(document, params.action));
        const { edits, cautions, exemptible } = editCrawlers(document.source, params, document.options.expectations);
        return { edits: document.asTextEdits(edits), version: document.version, cautions, exemptible };
      });
    },
  );

  serve('robotsTxt/names', v.object({ uri: text, text, action: optional(action) }), (params) => {
    const document = workspace.require(params.uri);
    return splitNames(params.text).map((name) => {
      const tokens = tokensFor(name, knownIn(document, params.action));
      return { name, tokens: params.action === 'unblock' ? blockedOfCompany(document.analysis, tokens) : tokens };
    });
  });
  serve('robotsTxt/paths', v.object({ uri: text, list: text, action: optional(action) }), (params) =>
    orRefused(() => ({ patterns: patternsInList(analysisOf(params.uri), params.list, params.action) })),
  );
  serve(
    'robotsTxt/compare',
    v.object({
      uri: text,
      before: text,
      status: optional(number),
      isLive: optional(boolean),
      allPages: optional(boolean),
    }),
    async ({ uri, before, status, isLive, allPages }) => {
      const baseline = await baselineOf(uri, before, isLive);
      const { source, options } = workspace.require(uri);
      const result = compareSources(baseline, source, {
        status,
        site: options.surroundings?.site,
        mostPages: allPages ? Infinity : PAGES_SHOWN,
      });
      const [pair] = openLog.log && result.rows.length > 0 ? pairsOf(baseline, source) : [];
      return { ...result, saving: pair && savingOf(pair.before.analysis, pair.after.analysis, openLog.log!) };
    },
  );

  serve(
    'robotsTxt/urlReport',
    v.object({ ...onBranch, list: text, source: optional(urlSource), agent: optional(text), limit: number }),
    async ({ uri, branch, list, source, agent, limit }) => {
      const agents = readNames([agent ?? ''], workspace.require(uri).options.knownTokens);
      const read =
        source?.location === THIS_SITE
          ? listOf(await workspace.requireSite(uri))
          : source
            ? await readList(source)
            : typedList(list);
      const analysis = analysisOf(uri, branch);
      const report = urlReport(analysis, { urls: read.urls, agents, limit });
      const rows = report.rows.map((row) => withActions(analysis, row, agents.length > 0));
      return withList({ ...report, rows }, read, host);
    },
  );
  serve('robotsTxt/generated', v.object({ uri: text }), ({ uri }) =>
    orRefused(() => {
      const { source } = workspace.require(uri);
      if (source.kind === 'plain') throw new UserError('Crawlers get this file as it is.');
      return { text: generatedText(source) };
    }),
  );
  serve('robotsTxt/branches', v.object({ uri: text }), ({ uri }) => {
    const branches = workspace.find(uri)?.source.branches ?? [];
    return branches.flatMap((branch) => (branch.label ? { label: branch.label, isStaging: isStaging(branch) } : []));
  });
  serve('robotsTxt/overview', v.object(onBranch), ({ uri, branch }) => overview(analysisOf(uri, branch)));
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
