import * as v from 'valibot';
import type { Connection } from 'vscode-languageserver';
import { number, oneOf, optional, text, texts } from '../config/schema';
import type { Analysis } from '../engine/analysis';
import { TRAFFIC_ORDERS } from '../protocol';
import { identify } from '../reports/identify';
import { MARKDOWN } from '../reports/style';
import { trafficReport } from '../reports/traffic/report';
import type { OpenLog } from './openLog';
import { orRefused, requestServer } from './serve';
import type { Workspace } from './workspace';

export function serveLogRequests(connection: Connection, workspace: Workspace, openLog: OpenLog): void {
  const serve = requestServer(connection, workspace);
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
    v.object({ uri: optional(text), order: oneOf(TRAFFIC_ORDERS), limit: number }),
    ({ uri, order, limit }) => {
      const { log, verified } = openLog;
      return log ? trafficReport(log, { analysis: analysisIfAny(uri), verified, order, limit }) : null;
    },
  );
}
