import type { FromView } from '../messages';

declare function acquireVsCodeApi(): { postMessage(message: FromView): void };

const host = acquireVsCodeApi();

export const send = (message: FromView): void => host.postMessage(message);

export const byId = <Element extends HTMLElement>(id: string): Element => document.getElementById(id) as Element;

export type Child = Node | string | false | undefined;

/** Strings become text nodes, so nothing from a file is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/** A short label, with a name that says what it acts on. */
export const rowButton = (label: string, name: string, key: string, message: FromView): HTMLButtonElement =>
  Object.assign(button(label, key, message), { ariaLabel: name });

export const formatCount = (count: number): string => count.toLocaleString('en');

/** `key` lets the focus find the same button after the list is drawn again. */
export function button(label: string, key: string, message: FromView, className = ''): HTMLButtonElement {
  const made = element('button', className, label);
  made.dataset.key = key;
  // After the first click of a double-click, another row may stand under the pointer.
  made.addEventListener('click', ({ detail }) => detail <= 1 && send(message));
  return made;
}

export const lineLink = (line: number | null, key: string): Child =>
  line !== null && button(`line ${line + 1}`, `line ${key}`, { type: 'reveal', line }, 'link');

const SYMBOLS = {
  allowed: '✓',

  gains: '✓',
  slowed: '◷',
  delay: '◷',
  'partly blocked': '◐',
  'mostly blocked': '◕',
  'not set': '–',
  unknown: '?',
  record: '≠',
  blocked: '✕',
  loses: '✕',
  invalid: '?',
} as const;

/** A symbol and a word, so that colour is never the only sign. */
export function badge(kind: keyof typeof SYMBOLS, label: string = kind): HTMLElement {
  const symbol = element('span', 'symbol', SYMBOLS[kind]);
  symbol.ariaHidden = 'true';
  return element('span', `badge ${kind.replace(' ', '-')}`, symbol, label);
}

/** Screen readers announce every change to a live region, so only real ones are made. */
export function setText(target: HTMLElement, text = ''): void {
  if (target.textContent !== text) target.textContent = text;
}
