// The one table that all tabs use.

import { element, type Child } from './dom';

export interface Column<Row> {
  readonly title: string;
  /** `main` takes the spare width, `extra` goes where the panel is narrow, and `actions` has no visible title. */
  readonly kind?: 'main' | 'number' | 'extra' | 'actions';
  cell(row: Row): Child | Child[];
  /** Makes the title a button. */
  readonly sort?: { readonly isCurrent: boolean; readonly button: HTMLElement };
}

export interface Table<Row> {
  readonly label: string;
  readonly columns: readonly (Column<Row> | false)[];
  readonly rows: readonly Row[];
  /** Lets the focus, and the details that are open, find a row again after it is drawn anew. */
  keyOf(row: Row): string;
  /** Shown under the row on request. */
  details?(row: Row): (() => Child[]) | undefined;
}

const opened = new Set<string>();

function toggleFor(
  row: HTMLTableRowElement,
  key: string,
  name: string,
  width: number,
  content: () => Child[],
): HTMLElement {
  const toggle = Object.assign(element('button', 'toggle'), { ariaLabel: `Details of ${name}` });
  toggle.dataset.key = `details ${key}`;
  let details: HTMLElement | undefined;
  const show = (): void => {
    toggle.ariaExpanded = String(opened.has(key));
    details?.remove();
    if (!opened.has(key)) return;
    details = element('tr', 'details', Object.assign(element('td', '', ...content()), { colSpan: width }));
    row.after(details);
  };
  toggle.addEventListener('click', () => {
    if (!opened.delete(key)) opened.add(key);
    show();
  });
  show();
  return toggle;
}

export function table<Row>(given: Table<Row>): HTMLElement {
  const { label, rows } = given;
  const columns = given.columns.filter((column) => column !== false);
  const contents = rows.map((row) => given.details?.(row));
  const hasDetails = contents.some(Boolean);
  const hidden = (text: string): HTMLElement => element('span', 'unseen', text);
  const heads = columns.map(({ title, kind = '', sort }) =>
    Object.assign(element('th', kind, sort?.button ?? (kind === 'actions' ? hidden(title) : title)), {
      scope: 'col',
      ariaSort: sort?.isCurrent ? 'descending' : null,
    }),
  );
  const body = element('tbody', '');
  rows.forEach((row, at) => {
    const made = element(
      'tr',
      '',
      ...columns.map((column) => element('td', column.kind ?? '', ...[column.cell(row)].flat())),
    );
    const [name, content] = [given.keyOf(row), contents[at]];
    made.dataset.key = `row ${name}`;
    body.append(made);
    if (hasDetails)
      made.append(
        element('td', 'actions', content && toggleFor(made, `${label} ${name}`, name, columns.length + 1, content)),
      );
  });
  const head = element(
    'thead',
    '',
    element('tr', '', ...heads, hasDetails && element('th', 'actions', hidden('Details'))),
  );
  return Object.assign(element('table', '', head, body), { ariaLabel: label, hidden: rows.length === 0 });
}

const unfolded = new Set<string>();

/** Its content is built only once it is open, which keeps typing light. */
export function fold(
  key: string,
  title: readonly Child[],
  content: () => Child[],
  isOpen = unfolded.has(key),
): HTMLElement {
  const summary = element('summary', '', ...title);
  summary.dataset.key = key;
  const details = Object.assign(element('details', '', summary), { open: isOpen });
  const fill = (): void => {
    if (details.open && details.childElementCount === 1) details.append(element('div', '', ...content()));
  };
  fill();
  details.addEventListener('toggle', () => {
    if (details.open) unfolded.add(key);
    else unfolded.delete(key);
    fill();
  });
  return details;
}
