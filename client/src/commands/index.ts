import {
  commands,
  ConfigurationTarget,
  Uri,
  window,
  workspace,
  type Disposable,
  type ExtensionContext,
  type TextDocument,
} from 'vscode';
import {
  ADD_TOKEN_COMMAND,
  CONFIRM_FIX_COMMAND,
  SERVER_BLOCK_COMMAND,
  SET_PRODUCTION_COMMAND,
  SETTINGS_SECTION,
  SHOW_REASON_COMMAND,
  unlinked,
  type Action,
  type ProductionEntries,
} from '../../../server/src/protocol';
import type { BaselineKind } from '../panel/messages';
import { AccessPanel } from '../panel/panel';
import { currentDocument, messageOf, requireDocument, type Server } from '../server';
import { CHOOSE_SITE_COMMAND, Sites } from '../site';
import { confirmFix, showRefusal } from './applyEdit';
import { editCrawlers } from './editCrawlers';
import { recordWish } from './expectations';
import { setUpChecks } from './firstChecks';
import { GeneratedView } from './generated';
import { Identifier } from './identify';
import { openLiveFile } from './liveFile';
import { newFile, openExample } from './newFile';
import { OPT_OUT } from './optOut';
import { makeServerBlock } from './serverBlock';
import { pickAndEdit } from './whoAndWhere';

const BASELINES: readonly { label: string; id: BaselineKind }[] = [
  { label: 'The saved file', id: 'saved' },
  { label: 'The last commit', id: 'commit' },
  { label: 'Another file…', id: 'file' },
  { label: 'The live site…', id: 'live' },
];

async function addKnownToken(token: unknown): Promise<void> {
  const settings = workspace.getConfiguration(SETTINGS_SECTION);
  const scope = workspace.workspaceFolders ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  if (typeof token === 'string')
    await settings.update('knownTokens', [...new Set([...settings.get<string[]>('knownTokens', []), token])], scope);
}

/** A menu passes the file that was clicked, and the Explorer also all that are selected. The palette passes none. */
function logsIn(clicked: unknown, selected: unknown): Uri[] {
  const active = window.activeTextEditor?.document;
  const given: unknown[] = Array.isArray(selected)
    ? selected
    : [clicked ?? (active?.languageId === 'log' && active.uri)];
  return given.filter((each) => each instanceof Uri);
}

export function registerCommands(context: ExtensionContext, server: Server): Disposable[] {
  const panel = new AccessPanel(context, server);
  const identifier = new Identifier(server);
  const generated = new GeneratedView(server);
  const sites = new Sites(server.client, context.workspaceState);
  sites.onDidChange(() => panel.refresh());
  const target = (): TextDocument => panel.focusedDocument ?? requireDocument();

  const edit = (action: Action) => (): Promise<void> => pickAndEdit(server, target(), action);
  const compare = async (): Promise<void> => {
    const document = target();
    const chosen = (await window.showQuickPick(BASELINES, { title: 'Compare with' }))?.id;
    if (chosen) await panel.compare(document, chosen);
  };

  const handlers: Record<string, (...args: unknown[]) => unknown> = {
    'robotsTxt.newFile': newFile,
    'robotsTxt.openExample': () => openExample(context.extensionUri),
    'robotsTxt.setUpChecks': () => setUpChecks(server, target()),
    'robotsTxt.showAccess': () => panel.show(target()),
    'robotsTxt.showGenerated': () => generated.show(target()),
    'robotsTxt.testUrl': () => panel.show(target(), 'urls'),
    'robotsTxt.showTraffic': (clicked, selected) =>
      panel.showTraffic(panel.focusedDocument ?? currentDocument(), logsIn(clicked, selected)),
    'robotsTxt.block': edit('block'),
    'robotsTxt.slow': edit('slow'),
    'robotsTxt.unblock': edit('unblock'),
    'robotsTxt.blockAiTraining': () => editCrawlers(server, target(), OPT_OUT),
    'robotsTxt.compare': compare,
    'robotsTxt.openLive': () => openLiveFile(server),
    'robotsTxt.identify': (clicked) => identifier.run(currentDocument() ?? panel.document, clicked instanceof Uri),
    [SERVER_BLOCK_COMMAND]: (token) => makeServerBlock(server, typeof token === 'string' ? token : target()),
    [CHOOSE_SITE_COMMAND]: () => sites.choose(target()),
    [CONFIRM_FIX_COMMAND]: (...args) => confirmFix(server, ...(args as [string, string, number, []])),
    [ADD_TOKEN_COMMAND]: addKnownToken,
    [SET_PRODUCTION_COMMAND]: (entries, uri) =>
      recordWish(server, Uri.parse(String(uri)), { production: JSON.parse(String(entries)) as ProductionEntries }),
    [SHOW_REASON_COMMAND]: (reason, paste) =>
      void showRefusal(currentDocument(), { refused: String(reason), paste: paste as string | undefined }),
  };
  const registrations = Object.entries(handlers).map(([id, handler]) =>
    commands.registerCommand(id, async (...args: unknown[]) => {
      try {
        await handler(...args);
      } catch (error) {
        void window.showErrorMessage(unlinked(messageOf(error)));
      }
    }),
  );
  return [panel, identifier, generated, sites, ...registrations];
}
