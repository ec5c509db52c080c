import { RAL, type Disposable } from 'vscode-languageserver';

/** The connection takes a turn of the event loop to decode each queued message, and another to deliver it. */
const TURNS = 4;

/** Calls back once a message that has already arrived would have been delivered. */
export function whenIdle(callback: () => void): Disposable {
  const { timer } = RAL();
  let turnsLeft = TURNS;
  const step = (): void => {
    if (turnsLeft-- === 0) callback();
    else pending = timer.setImmediate(step);
  };
  let pending = timer.setImmediate(step);
  return { dispose: () => pending.dispose() };
}
