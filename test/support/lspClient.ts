import { spawn } from 'node:child_process';
import { StreamMessageReader, StreamMessageWriter, createMessageConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';

export const RICH_CLIENT = {
  textDocument: {
    hover: { contentFormat: ['markdown'] },
    completion: { completionItem: { snippetSupport: true } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
  workspace: { workspaceEdit: { documentChanges: true } },
};

/** The built server, over standard input and output. */
export class LspClient {
  published = [];
  waiting = new Map();
  opened = 0;

  static async start(capabilities = {}, nodeFlags = [], script = 'dist/cli.js') {
    const client = new LspClient([...nodeFlags, script, 'lsp', '--stdio']);
    client.capabilities = (
      await client.ask('initialize', { processId: null, rootUri: null, capabilities })
    ).capabilities;
    await client.tell('initialized', {});
    return client;
  }

  constructor(args) {
    this.process = spawn(process.execPath, args, {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    this.connection = createMessageConnection(
      new StreamMessageReader(this.process.stdout),
      new StreamMessageWriter(this.process.stdin),
    );
    this.connection.onNotification('textDocument/publishDiagnostics', (params) => {
      this.published.push({ uri: params.uri, version: params.version });
      this.waiting.get(params.uri)?.(params);
    });
    this.connection.listen();
  }

  ask(method, params) {
    return this.connection.sendRequest(method, params);
  }

  tell(method, params) {
    return this.connection.sendNotification(method, params);
  }

  /** The next diagnostics for a document, of any version or of the given one. */
  diagnostics(uri, version = undefined) {
    return new Promise((resolve) =>
      this.waiting.set(uri, (params) => (version ?? params.version) === params.version && resolve(params.diagnostics)),
    );
  }

  async open(text, uri = `untitled:${this.opened++}`) {
    const first = this.diagnostics(uri, 1);
    await this.tell('textDocument/didOpen', { textDocument: { uri, languageId: 'robots-txt', version: 1, text } });
    return new OpenFile(this, uri, text, await first);
  }

  stop() {
    this.connection.dispose();
    this.process.kill();
  }
}

class OpenFile {
  version = 1;

  constructor(client, uri, text, diagnostics) {
    Object.assign(this, { client, uri, text, diagnostics });
  }

  ask(method, params = {}) {
    const { uri } = this;
    return method.startsWith('robotsTxt/')
      ? this.client.ask(method, { uri, ...params })
      : this.client.ask(`textDocument/${method}`, { textDocument: { uri }, ...params });
  }

  actions(line, context = {}) {
    const position = { line, character: 0 };
    return this.ask('codeAction', {
      range: { start: position, end: position },
      context: { diagnostics: [], ...context },
    });
  }

  /** Replaces whole lines, and resolves with the diagnostics of that version. */
  change(line, text, removedLines = 0) {
    const range = { start: { line, character: 0 }, end: { line: line + removedLines, character: 0 } };
    const next = this.client.diagnostics(this.uri, ++this.version);
    this.client.tell('textDocument/didChange', {
      textDocument: { uri: this.uri, version: this.version },
      contentChanges: [{ range, text }],
    });
    return next;
  }

  close() {
    const cleared = this.client.diagnostics(this.uri);
    this.client.tell('textDocument/didClose', { textDocument: { uri: this.uri } });
    return cleared;
  }

  /** The opened text after some edits. */
  after(edits) {
    return TextDocument.applyEdits(TextDocument.create(this.uri, '', 1, this.text), edits);
  }
}
