import { Uri, type Webview } from 'vscode';

/** The panel's fixed markup. No text of the user's is ever part of it. */
export function page(webview: Webview, root: Uri): string {
  const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(root, name)).toString();
  const nonce = crypto.randomUUID();
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="${asset('panel.css')}">
<title>Crawler access</title>
</head>
<body>
<header>
<div id="tabs" role="tablist" aria-label="Crawler access"></div>
<label id="branches" class="controls" hidden>Show the file <select id="branch"></select></label>
    <p id="failure" class="error" role="alert"></p>
</header>
<main id="sections"></main>
<script nonce="${nonce}" src="${asset('panel.js')}"></script>
</body>
</html>`;
}
