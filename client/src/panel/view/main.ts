// The panel's page. It shows what the server answered, and decides nothing.

import type { Tab, ToView, Update } from '../messages';
import { changesView } from './changes';
import { byId, send, setText } from './dom';
import { trackFocus } from './focus';
import { passKeysToFile } from './keys';
import { overviewView } from './overview';
import { Section } from './section';
import { trafficView } from './traffic';
import { urlsView } from './urls';

const SECTIONS: { readonly [T in Tab]: Section<T> } = {
  overview: new Section('overview', overviewView),
  urls: new Section('urls', urlsView),
  changes: new Section('changes', changesView),
  traffic: new Section('traffic', trafficView),
};
const sections = Object.values(SECTIONS);

const select = (tab: Tab): void => sections.forEach((section) => section.select(section.tab === tab));

const update = <T extends Tab>(message: Update<T>): void => SECTIONS[message.tab].update(message);

sections.forEach(({ tab, button, body }, position) => {
  byId('tabs').append(button);
  byId('sections').append(body);
  button.addEventListener('click', () => {
    select(tab);
    send({ type: 'tab', tab });
  });
  button.addEventListener('keydown', ({ key }) => {
    const step = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
    if (step === 0) return;
    const next = sections.at((position + step) % sections.length)!.button;
    next.focus();
    next.click();
  });
});

const branch = byId<HTMLSelectElement>('branch');
branch.addEventListener('change', () => send({ type: 'branch', label: branch.value }));

function showBranches(labels: readonly string[], shown = ''): void {
  byId('branches').hidden = labels.length === 0;
  if ([...branch.options].map(({ value }) => value).join('\n') !== labels.join('\n'))
    branch.replaceChildren(...labels.map((label) => new Option(label, label)));
  branch.value = shown;
}

window.addEventListener('message', ({ data }: MessageEvent<ToView>) => {
  switch (data.type) {
    case 'update':
      return update(data);
    case 'failure':
      return setText(byId('failure'), data.message);
    case 'branches':
      return showBranches(data.labels, data.shown);
    case 'typed':
      return Object.entries(data.texts).forEach(([id, text]) => (byId<HTMLInputElement>(id).value = text));
    case 'show':
      select(data.tab);
      if (data.focus) SECTIONS[data.tab].focus();
  }
});
trackFocus();
passKeysToFile();
send({ type: 'ready' });
