import * as v from 'valibot';
import {
  CodeActionKind,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type Connection,
  type ServerCapabilities,
} from 'vscode-languageserver';
import { clientHost } from './clientHost';
import { codeActions } from './features/codeActions';
import { completion, TRIGGER_CHARACTERS } from './features/completion';
import { formatting } from './features/formatting';
import { highlights } from './features/highlights';
import { hover } from './features/hover';
import { inlayHints } from './features/inlayHints';
import { links } from './features/links';
import type { Abilities, OpenDocument } from './features/openDocument';
import { flatOutline, foldingRanges, outline } from './features/outline';
import {
  ADD_TOKEN_COMMAND,
  ENCODING_NOTIFICATION,
  SERVER_BLOCK_COMMAND,
  SETTINGS_SECTION,
  SHOW_REASON_COMMAND,
} from '../protocol';
import { serveRequests } from './requests';
import { parse, text } from '../config/schema';
import type { Host } from '../inputs/host';
import { Workspace } from './workspace';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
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
const ADVICE = new Map<string, (token: string) => string>([
  [ADD_TOKEN_COMMAND, (token) => `Add "${token}" to the setting robotsTxt.knownTokens.`],
  [SERVER_BLOCK_COMMAND, () => 'Run "robotstxt server-block nginx TOKEN", or the same with apache, in a terminal.'],
  [SHOW_REASON_COMMAND, (reason) => reason],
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
  const workspace = new Workspace(connection);
  let client: ClientCapabilities = {};
  let abilities = abilitiesOf(client, false);
  const host = clientHost(connection, ownHost, () => abilities.ownCommands);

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
  connection.onInitialized(() => void updateSettings(undefined).catch(logFailure));
  connection.onDidChangeConfiguration(
    ({ settings }) => void updateSettings(fieldsOf(settings)[SETTINGS_SECTION]).catch(logFailure),
  );
  connection.onNotification(ENCODING_NOTIFICATION, (params: unknown) => {
    const { uri, encoding } = parse(v.object({ uri: text, encoding: text }), params, 'The parameters');
    workspace.setEncoding(uri, encoding);
  });
  connection.onExecuteCommand(({ command, arguments: [token] = [] }) => {
    const advice = ADVICE.get(command)?.(String(token));
    if (advice) connection.window.showInformationMessage(advice);
  });

  const on =
    <P extends { textDocument: { uri: string } }, R>(feature: (document: OpenDocument, params: P) => R) =>
    (params: P): R | null => {
      const document = workspace.find(params.textDocument.uri);
      return document ? feature(document, params) : null;
    };
  connection.onHover(on((document, { position }) => hover(document, position, abilities)));
  connection.onCompletion(
    on(async (document, params) => ({
      isIncomplete: true,
      items: await completion(document, params, abilities, host),
    })),
  );
  connection.onCodeAction(on((document, { range, context }) => codeActions(document, range, context, abilities)));
  connection.onDocumentFormatting(on((document) => formatting(document)));
  connection.onDocumentRangeFormatting(on((document, { range }) => formatting(document, range)));
  connection.onDocumentSymbol(on((document) => (abilities.nestedSymbols ? outline(document) : flatOutline(document))));
  connection.onFoldingRanges(on(foldingRanges));
  connection.onDocumentHighlight(on((document, { position }) => highlights(document, position)));
  connection.onDocumentLinks(on(links));
  connection.languages.inlayHint.on(
    on((document, { range }) => (workspace.settings.inlayHints ? inlayHints(document, range) : [])),
  );
  serveRequests(connection, workspace, host);
  connection.listen();
}
