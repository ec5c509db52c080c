// The requests that write into robotstxt.config.json.

import * as v from 'valibot';
import type { Connection } from 'vscode-languageserver';
import { PRODUCTION } from '../config/config';
import { addExpectation, addProduction } from '../config/record';
import { optional, text, texts } from '../config/schema';
import { parentOf, type Host } from '../inputs/host';
import { configPlaceFor, type ConfigPlace } from '../project/expect';
import { isEntryFor } from '../project/sites';
import { type ExpectEntry } from '../protocol';
import { orRefused, requestServer } from './serve';
import type { Workspace } from './workspace';

const names = optional(texts);
const entry = v.object({ crawlers: names, purposes: names, allowed: names, blocked: names });
const target = { uri: optional(text), root: optional(text), text };

export function serveConfigRequests(connection: Connection, workspace: Workspace, host: Host): void {
  const serve = requestServer(connection, workspace);
  const placeOf = (uri: string, root: string | undefined): Promise<ConfigPlace> =>
    configPlaceFor(host, host.pathOf(uri), root && host.pathOf(root));

  serve('robotsTxt/configFile', v.object({ uri: text, root: optional(text) }), ({ uri, root }) =>
    orRefused(async () => {
      const { path, exists, caution } = await placeOf(uri, root);
      return { uri: host.uriOf(path), exists, caution };
    }),
  );

  serve(
    'robotsTxt/expect',
    v.union(
      [v.object({ ...target, production: PRODUCTION }), v.object({ ...target, entry, dropped: optional(entry) })],
      'an entry or production',
    ),
    (params) =>
      orRefused(async () => {
        if ('production' in params) return addProduction(params.text, params.production);
        const place = params.uri === undefined ? undefined : await placeOf(params.uri, params.root);
        const isHere = (old: ExpectEntry): boolean => !place || isEntryFor(old, parentOf(place.path), place.root);
        return addExpectation(params.text, { ...params.entry, site: place?.site }, isHere, params.dropped);
      }),
  );
}
