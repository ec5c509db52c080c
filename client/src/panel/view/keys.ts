import type { FileCommand } from '../messages';
import { send } from './dom';

const IS_MAC = navigator.userAgent.includes('Macintosh');

function commandFor({ keyCode, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): FileCommand | undefined {
  if (!(IS_MAC ? metaKey : ctrlKey) || altKey) return undefined;
  // Unlike `key`, this is a Latin letter on every layout.
  const letter = String.fromCharCode(keyCode);
  if (letter === 'S' && !shiftKey) return 'save';
  if (letter === 'Z') return shiftKey ? 'redo' : 'undo';
  return letter === 'Y' && !shiftKey && !IS_MAC ? 'redo' : undefined;
}

/** VS Code would save and undo the page, which has nothing to save. These keys are meant for the file. */
export function passKeysToFile(): void {
  document.addEventListener('keydown', (event) => {
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    // A text box has an undo of its own. VS Code learns late that it has the focus, and might undo in the file.
    const isInBox = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    if (isInBox && command !== 'save') document.execCommand(command);
    else send({ type: 'file', command });
  });
}
