// A script gets only some features. The server's fixed capabilities would give it all, formatting included.

import {
  BulkRegistration,
  CodeActionKind,
  CodeActionRequest,
  CompletionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  HoverRequest,
  InlayHintRequest,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type Connection,
} from 'vscode-languageserver';
import { SCRIPT_GLOBS, SCRIPT_LANGUAGES } from '../frameworks';

export async function registerForSources(connection: Connection, { textDocument }: ClientCapabilities): Promise<void> {
  if (!textDocument?.synchronization?.dynamicRegistration) return;
  const documentSelector = SCRIPT_LANGUAGES.flatMap((language) =>
    SCRIPT_GLOBS.map((pattern) => ({ language, pattern })),
  );
  const all = BulkRegistration.create();
  all.add(DidOpenTextDocumentNotification.type, { documentSelector });
  all.add(DidChangeTextDocumentNotification.type, { documentSelector, syncKind: TextDocumentSyncKind.Incremental });
  all.add(DidSaveTextDocumentNotification.type, { documentSelector });
  all.add(DidCloseTextDocumentNotification.type, { documentSelector });
  if (textDocument.hover?.dynamicRegistration) all.add(HoverRequest.type, { documentSelector });
  if (textDocument.inlayHint?.dynamicRegistration) all.add(InlayHintRequest.type, { documentSelector });
  if (textDocument.completion?.dynamicRegistration)
    all.add(CompletionRequest.type, { documentSelector, triggerCharacters: ["'", '"'] });
  if (textDocument.codeAction?.dynamicRegistration)
    all.add(CodeActionRequest.type, { documentSelector, codeActionKinds: [CodeActionKind.QuickFix] });
  await connection.client.register(all);
}
