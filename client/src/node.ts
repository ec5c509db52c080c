import { Uri, workspace, type ExtensionContext } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { NO_PROXY } from '../../server/src/protocol';
import { CLIENT_ID, CLIENT_NAME, clientOptions, start } from './extension';

let client: LanguageClient | undefined;

/** The server is a process of its own, which VS Code's proxy support doesn't reach. */
function proxyEnvironment(): Record<string, string> {
  const settings = workspace.getConfiguration('http');
  const proxy = settings.get<string>('proxy');
  if (!proxy) return {};
  const exceptions = [NO_PROXY, ...settings.get<string[]>('noProxy', [])].join();
  return { NODE_USE_ENV_PROXY: '1', http_proxy: proxy, https_proxy: proxy, no_proxy: exceptions };
}

export async function activate(context: ExtensionContext): Promise<void> {
  // From Node 22.1 on, a later window starts the server without compiling it again.
  const env = { ...proxyEnvironment(), NODE_COMPILE_CACHE: Uri.joinPath(context.globalStorageUri, 'compiled').fsPath };
  // A version of a 500 KB file fills most of V8's usual space for young objects, and copying it slows every edit.
  const options = { env, execArgv: ['--max-semi-space-size=48'] };
  const run = { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.ipc, options };
  const debug = { ...run, options: { ...run.options, execArgv: ['--inspect=6009'] } };
  client = new LanguageClient(
    CLIENT_ID,
    CLIENT_NAME,
    { run, debug },
    clientOptions(context, () => client!),
  );
  await start(context, client);
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
