// The panel's page. It shows what the server answered, and decides nothing.

import type { BaselineKind } from '../../baseline';
import type { Answer, Tab, ToView } from '../messages';
import { byId, redraw, send } from './dom';
import { drawOverview } from './overview';
import { drawChanges, drawUrls } from './results';

const tabs = [...document.querySelectorAll<HTMLButtonElement>('[data-tab]')];
const list = byId<HTMLTextAreaElement>('list');
const agent = byId<HTMLInputElement>('agent');
let current: Tab = 'overview';

function select(tab: Tab): void {
  current = tab;
  for (const each of tabs) {
    const isCurrent = each.dataset.tab === tab;
    each.ariaSelected = String(isCurrent);
    each.tabIndex = isCurrent ? 0 : -1;
    byId(each.dataset.tab!).hidden = !isCurrent;
  }
}

function draw(tab: Tab, summary: string, content: readonly Node[], notice: string | undefined): void {
  const line = byId(`${tab}-summary`);
  // Screen readers announce every change to these, so only real ones are made.
  if (line.textContent !== summary) line.textContent = summary;
  const banner = byId('notice');
  if (banner.textContent !== (notice ?? '')) banner.textContent = notice ?? '';
  banner.hidden = notice === undefined;
  redraw(byId(`${tab}-result`), content);
}

function show(answer: Answer): void {
  if (answer.tab === 'overview') {
    draw(answer.tab, answer.overview.headline, drawOverview(answer.overview), answer.overview.caveat);
  } else if (answer.tab === 'urls') {
    const { report, sitemap } = answer;
    const summary = sitemap ? `${sitemap}: ${report.summary}` : report.rows.length > 0 ? report.summary : '';
    draw(answer.tab, summary, drawUrls(report), report.caveat);
  } else {
    const { comparison, baseline } = answer;
    draw(answer.tab, `Against ${baseline}. ${comparison.summary}`, drawChanges(comparison), comparison.caveat);
  }
}

tabs.forEach((tab, position) => {
  tab.addEventListener('click', () => {
    select(tab.dataset.tab as Tab);
    send({ type: 'tab', tab: current });
  });
  tab.addEventListener('keydown', ({ key }) => {
    const step = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
    const next = tabs.at((position + step) % tabs.length)!;
    if (step === 0) return;
    next.focus();
    next.click();
  });
});
list.addEventListener('input', () => send({ type: 'list', list: list.value }));
agent.addEventListener('input', () => send({ type: 'agent', agent: agent.value }));
byId('sitemap').addEventListener('click', () => send({ type: 'sitemap' }));
for (const each of document.querySelectorAll<HTMLElement>('[data-baseline]')) {
  each.addEventListener('click', () => send({ type: 'baseline', kind: each.dataset.baseline as BaselineKind }));
}

window.addEventListener('message', ({ data }: MessageEvent<ToView>) => {
  if (data.type === 'answer') show(data.answer);
  else if (data.type === 'error') draw(current, '', [], data.message);
  else if (data.type === 'tokens') byId('tokens').replaceChildren(...data.tokens.map((token) => new Option(token)));
  else if (data.type === 'show') {
    select(data.tab);
    (data.tab === 'urls' ? list : byId(`tab-${data.tab}`)).focus();
  }
});
send({ type: 'ready' });
