// The keyboard's place. A frame forgets it when the focus leaves, and an element takes it along when it is replaced.

let place: HTMLElement | undefined;

const resumeFocus = (): void => place?.focus({ preventScroll: true });

export function trackFocus(): void {
  document.addEventListener('focusin', ({ target }) => {
    if (target instanceof HTMLElement) place = target;
  });
  window.addEventListener('focus', () => document.activeElement === document.body && resumeFocus());
}

const keyOf = (target: Element | null | undefined): string | undefined => target?.getAttribute('data-key') ?? undefined;

/** Draws new content and keeps the keyboard's place: the same button, else the nearest, else `fallback`. */
export function redraw(container: HTMLElement, children: readonly Node[], fallback: HTMLElement): void {
  const old = place && container.contains(place) ? place : undefined;
  const keys = [old, old?.closest('tr'), old?.closest('details')?.querySelector('summary')].map(keyOf);
  container.replaceChildren(...children);
  if (!old) return;
  const keyed = [...container.querySelectorAll<HTMLElement>('[data-key]')];
  const found = keys.map((key) => keyed.find((each) => each.dataset.key === key)).find(Boolean);
  place = (found?.matches('tr') ? found.querySelector<HTMLElement>('.actions button') : found) ?? fallback;
  // A page without the focus must not take it from the editor.
  if (document.hasFocus()) resumeFocus();
}
