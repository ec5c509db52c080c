import type { Action } from '../../server/src/protocol';

export const VERBS: Readonly<Record<Action, string>> = {
  block: 'Block',
  slow: 'Slow',
  unblock: 'Unblock',
  allow: 'Allow',
};
