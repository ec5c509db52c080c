import type { Tab, Update } from '../messages';
import { element, setText } from './dom';
import { redraw } from './focus';
import type { Drawing, View } from './view';

/** One tab's part of the page: its controls, and under them the answer or the reason why there is none. */
export class Section<T extends Tab> {
  readonly button: HTMLButtonElement;
  readonly body: HTMLElement;
  private readonly error = element('p', 'error');
  private readonly caveat = element('p', 'notice');
  private readonly summary = element('p', 'summary');
  private readonly result = element('div', '');

  constructor(
    readonly tab: T,
    private readonly view: View<T>,
  ) {
    Object.assign(this.error, { id: `${tab}-error`, role: 'alert' });
    Object.assign(this.caveat, { id: `${tab}-caveat`, role: 'status' });
    Object.assign(this.summary, { id: `${tab}-summary`, ariaLive: 'polite', tabIndex: -1 });
    this.result.id = `${tab}-result`;
    this.button = Object.assign(element('button', '', view.label), { id: `tab-${tab}`, role: 'tab' });
    this.button.setAttribute('aria-controls', tab);
    this.body = element('section', '', ...view.controls, this.error, this.caveat, this.summary, this.result);
    Object.assign(this.body, { id: tab, role: 'tabpanel', hidden: true });
    this.body.setAttribute('aria-labelledby', this.button.id);
  }

  select(isCurrent: boolean): void {
    this.button.ariaSelected = String(isCurrent);
    this.button.tabIndex = isCurrent ? 0 : -1;
    // A hidden tab is not kept current, so it must not come back with its old answer.
    if (!isCurrent) this.update({ type: 'update', tab: this.tab, outcome: { waiting: '' } });
    this.body.hidden = !isCurrent;
  }

  focus(): void {
    (this.view.start ?? this.button).focus();
  }

  update({ form, outcome }: Update<T>): void {
    if (this.body.hidden) return;
    if (form !== undefined) this.view.showForm?.(form);
    const { summary, caveat, content, isSummaryShown }: Drawing =
      'answer' in outcome
        ? this.view.draw(outcome.answer)
        : { summary: 'waiting' in outcome ? outcome.waiting : '', content: [] };
    setText(this.error, 'error' in outcome ? outcome.error : '');
    setText(this.caveat, caveat);
    setText(this.summary, summary);
    this.summary.classList.toggle('waiting', 'waiting' in outcome);
    this.summary.classList.toggle('unseen', isSummaryShown === false);
    redraw(this.result, content, this.summary);
  }
}
