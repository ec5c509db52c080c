import * as v from 'valibot';
import type { Connection } from 'vscode-languageserver';
import { number, oneOf, optional, text, texts } from '../config/schema';
import type { Analysis } from '../engine/analysis';
import { pairsOf } from '../project/compare';
import { TRAFFIC_ORDERS } from '../protocol';
import { identify } from '../reports/identify';
import { MARKDOWN } from '../reports/style';
import { trafficReport } from '../reports/traffic/report';
import { choicesFor } from '../reports/traffic/waste';
import { baselineReader } from './baseline';
import type { OpenLog } from './openLog';
import { orRefused, requestServer } from './serve';
import type { Workspace } from './workspace';

export function serveLogRequests(connection: Connection, workspace: Workspace, openLog: OpenLog): void {
  const serve = requestServer(connection, workspace);
  const baselineOf = baselineReader(workspace);
  const analysisIfAny = (uri: string | undefined): Analysis | undefined =>
    uri === undefined ? uri : workspace.require(uri).analysis;

  serve('robotsTxt/identify', v.object({ uri: optional(text), text }), (params) => {
    const { text: markdown, steps } = identify(params.text, analysisIfAny(params.uri), MARKDOWN);
    return { markdown, steps };
  });
  serve('robotsTxt/openLog', v.object({ logs: texts }), ({ logs }) =>
    orRefused(() => openLog.open(logs).then(() => ({ label: openLog.log?.label }))),
  );
  serve('robotsTxt/verifyLog', v.object({}), () => orRefused(() => openLog.verify().then(() => ({}))));
  serve(
    'robotsTxt/traffic',
    v.object({ uri: optional(text), before: optional(text), order: oneOf(TRAFFIC_ORDERS), limit: number }),
    async ({ uri, before, order, limit }) => {
      const earlier = uri !== undefined && before !== undefined && (await baselineOf(uri, before));
      const [pair] = earlier ? pairsOf(earlier, workspace.require(uri).source) : [];
      const { log, verified } = openLog;
      const analysis = pair?.after.analysis ?? analysisIfAny(uri);
      return log ? trafficReport(log, { before: pair?.before.analysis, analysis, verified, order, limit }) : null;
    },
  );
  serve(
    'robotsTxt/patternChoices',
    v.object({ uri: optional(text), rules: texts, token: optional(text) }),
    ({ uri, ...wish }) => {
      const site = uri === undefined ? uri : workspace.require(uri).options.surroundings?.site;
      return openLog.log ? choicesFor(openLog.log.tally, { ...wish, analysis: analysisIfAny(uri), site }) : [];
    },
  );
}
