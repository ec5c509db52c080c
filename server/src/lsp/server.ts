import * as v from 'valibot';
import {
  CodeActionKind,
  DidChangeWatchedFilesNotification,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type Connection,
  type ServerCapabilities,
} from 'vscode-languageserver';
import { parse, text } from '../config/schema';
import type { Host } from '../inputs/host';
import {
  ADD_TOKEN_COMMAND,
  CHOOSE_SITE_NOTIFICATION,
  CONFIG_FILE,
  COPY_NOTIFICATION,
  ENCODING_NOTIFICATION,
  SERVER_BLOCK_COMMAND,
  SET_PRODUCTION_COMMAND,
  SETTINGS_SECTION,
  SHOW_REASON_COMMAND,
  SITE_NOTIFICATION,
} from '../protocol';
import { clientHost } from './clientHost';
import { serveConfigRequests } from './configRequests';
import { codeActions } from './features/codeActions';
import { completion, TRIGGER_CHARACTERS } from './features/completion';
import { formatting } from './features/formatting';
import { highlights } from './features/highlights';
import { hover } from './features/hover';
import { inlayHints } from './features/inlayHints';
import { links } from './features/links';
import type { Abilities, OpenDocument } from './features/openDocument';
import { flatOutline, foldingRanges, outline } from './features/outline';
import { serveLogRequests } from './logRequests';
import { OpenLog } from './openLog';
import { serveRequests } from './requests';
import { registerForSources } from './sourceFeatures';
import { Workspace } from './workspace';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, save: true, change: TextDocumentSyncKind.Incremental },
  hoverProvider: true,
  completionProvider: { triggerCharacters: TRIGGER_CHARACTERS },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.SourceFixAll] },
  documentFormattingProvider: true,
  documentRangeFormattingProvider: true,
  documentSymbolProvider: true,
  foldingRangeProvider: true,
  documentHighlightProvider: true,
  documentLinkProvider: {},
  inlayHintProvider: true,
};

/** What to tell the user of an editor that lacks our commands. */
const ADVICE = new Map<string, (first: string, second?: string) => string>([
  [ADD_TOKEN_COMMAND, (token) => `Add "${token}" to the setting robotsTxt.knownTokens.`],
  [SERVER_BLOCK_COMMAND, () => 'Run "robotstxt server-block nginx TOKEN", or the same with apache, in a terminal.'],
  [SHOW_REASON_COMMAND, (reason, paste) => (paste ? `${reason}\n${paste}` : reason)],
  [SET_PRODUCTION_COMMAND, (entries) => `Add "production": ${entries} to ${CONFIG_FILE}.`],
]);

/** Editors send `null` or an empty array for a section that they lack. */
const fieldsOf = (value: unknown): Record<string, unknown> => v.parse(v.fallback(v.looseObject({}), {}), value);

function abilitiesOf({ textDocument, workspace }: ClientCapabilities, ownCommands: boolean): Abilities {
  return {
    markdown: textDocument?.hover?.contentFormat?.includes('markdown') ?? false,
    snippets: textDocument?.completion?.completionItem?.snippetSupport ?? false,
    versionedEdits: workspace?.workspaceEdit?.documentChanges ?? false,
    nestedSymbols: textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport ?? false,
    ownCommands,
  };
}

export function startServer(connection: Connection, ownHost: Host): void {
  let client: ClientCapabilities = {};
  let abilities = abilitiesOf(client, false);
  const host = clientHost(connection, ownHost, () => abilities.ownCommands);
  const workspace = new Workspace(connection, host, (status) => {
    if (abilities.ownCommands) void connection.sendNotification(SITE_NOTIFICATION, status);
    if (client.workspace?.inlayHint?.refreshSupport)
      void connection.languages.inlayHint.refresh().catch(() => undefined);
  });
  const openLog = new OpenLog(connection, host, workspace.isBusy);

  connection.onInitialize((params) => {
    const { settings, ownCommands } = fieldsOf(params.initializationOptions);
    client = fieldsOf(params.capabilities);
    abilities = abilitiesOf(client, ownCommands === true);
    workspace.configure(settings);
    const executeCommandProvider = abilities.ownCommands ? undefined : { commands: [...ADVICE.keys()] };
    return { capabilities: { ...CAPABILITIES, executeCommandProvider }, serverInfo: { name: 'robotstxt' } };
  });

  const updateSettings = async (pushed: unknown): Promise<void> => {
    const section: unknown =
      pushed ??
      (client.workspace?.configuration ? await connection.workspace.getConfiguration(SETTINGS_SECTION) : undefined);
    if (section === undefined || section === null) return;
    const hadHints = workspace.settings.inlayHints;
    workspace.configure(section);
    if (hadHints !== workspace.settings.inlayHints && client.workspace?.inlayHint?.refreshSupport)
      await connection.languages.inlayHint.refresh();
  };
  const logFailure = (error: unknown): void => connection.console.warn(`Could not read the settings: ${String(error)}`);
  connection.onInitialized(() => {
    void updateSettings(undefined).catch(logFailure);
    void registerForSources(connection, client).catch(logFailure);
    if (!client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    // A deleted folder is reported by its own name alone, so no narrower pattern would do for the site.
    const watchers = [{ globPattern: '**/*' }];
    void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(logFailure);
  });
  connection.onDidChangeWatchedFiles(({ changes }) => workspace.noticeChanges(changes.map(({ uri }) => uri)));
  connection.onNotification(CHOOSE_SITE_NOTIFICATION, (params: unknown) => {
    const { uri, folder } = parse(v.object({ uri: text, folder: text }), params, 'The parameters');
    workspace.chooseSite(uri, folder);
  });

  connection.onDidChangeConfiguration(
    ({ settings }) => void updateSettings(fieldsOf(settings)[SETTINGS_SECTION]).catch(logFailure),
  );
  connection.onNotification(COPY_NOTIFICATION, (params: unknown) =>
    workspace.markAsCopy(parse(v.object({ uri: text }), params, 'The parameters').uri),
  );
  connection.onNotification(ENCODING_NOTIFICATION, (params: unknown) => {
    const { uri, encoding } = parse(v.object({ uri: text, encoding: text }), params, 'The parameters');
    workspace.setEncoding(uri, encoding);
  });
  connection.onExecuteCommand(({ command, arguments: [first, second] = [] }) => {
    const advice = ADVICE.get(command)?.(String(first), String(second ?? ''));
    if (advice) connection.window.showInformationMessage(advice);
  });

  const on =
    <P extends { textDocument: { uri: string } }, R>(feature: (document: OpenDocument, params: P) => R | Promise<R>) =>
    async (params: P): Promise<R | null> => {
      await workspace.ready(params.textDocument.uri);
      const document = workspace.find(params.textDocument.uri);
      return document ? feature(document, params) : null;
    };
  /** The outline, format and links of a script are its own language's. */
  const onText = <P extends { textDocument: { uri: string } }, R>(
    feature: (document: OpenDocument, params: P) => R,
  ): ((params: P) => Promise<R | null>) => on(({ written }, params: P) => (written ? feature(written, params) : null));
  connection.onHover(
    on((document, { position }) => hover(document.branchAt(position), position, abilities, openLog.log)),
  );
  connection.onCompletion(
    on(async (document, params) => ({
      isIncomplete: true,
      items: await completion(document.written ?? document.branchAt(params.position), params, abilities, host),
    })),
  );
  connection.onCodeAction(on((document, { range, context }) => codeActions(document, range, context, abilities)));
  connection.onDocumentFormatting(onText((document) => formatting(document)));
  connection.onDocumentRangeFormatting(onText((document, { range }) => formatting(document, range)));
  connection.onDocumentSymbol(
    onText((document) => (abilities.nestedSymbols ? outline(document) : flatOutline(document))),
  );
  connection.onFoldingRanges(onText(foldingRanges));
  connection.onDocumentHighlight(onText((document, { position }) => highlights(document, position)));
  connection.onDocumentLinks(onText(links));
  connection.languages.inlayHint.on(
    on((document, { range }) => (workspace.settings.inlayHints ? inlayHints(document, range) : [])),
  );
  serveRequests(connection, workspace, host, openLog);
  serveLogRequests(connection, workspace, openLog);
  serveConfigRequests(connection, workspace, host);
  connection.listen();
}
