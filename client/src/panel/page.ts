import { Uri, type Webview } from 'vscode';

/** The panel's fixed markup. No text of the user's is ever part of it. */
export function page(webview: Webview, root: Uri): string {
  const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(root, name)).toString();
  const nonce = crypto.randomUUID();
  const tab = (id: string, label: string): string =>
    `<button role="tab" id="tab-${id}" data-tab="${id}" aria-controls="${id}">${label}</button>`;
  const section = (id: string, content: string): string =>
    `<section role="tabpanel" id="${id}" aria-labelledby="tab-${id}" hidden>${content}</section>`;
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
<div role="tablist" aria-label="Crawler access">${tab('overview', 'Overview')}${tab('urls', 'Test URLs')}${tab('changes', 'Changes')}</div>
<p id="notice" role="alert" hidden></p>
${section('overview', '<p id="overview-summary" class="summary" aria-live="polite"></p><div id="overview-result"></div>')}
${section(
  'urls',
  `<label for="list">URLs or paths, one on each line</label>
<textarea id="list" rows="4" wrap="off" spellcheck="false" placeholder="/products/lamp"></textarea>
<div class="controls">
  <label for="agent">Crawler</label>
  <input id="agent" list="tokens" spellcheck="false" placeholder="Main search engines"><datalist id="tokens"></datalist>
  <button id="sitemap">Test a sitemap…</button>
</div>
<p id="urls-summary" class="summary" aria-live="polite"></p><div id="urls-result"></div>`,
)}
${section(
  'changes',
  `<div class="controls" role="group" aria-labelledby="compare-with"><span id="compare-with">Compare with</span>
  <button data-baseline="saved">Saved file</button><button data-baseline="commit">Last commit</button>
  <button data-baseline="file">Another file…</button><button data-baseline="live">Live site…</button>
</div>
<p id="changes-summary" class="summary" aria-live="polite"></p><div id="changes-result"></div>`,
)}
<script nonce="${nonce}" src="${asset('panel.js')}"></script>
</body>
</html>`;
}
