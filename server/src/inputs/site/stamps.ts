// Tells by their times which files have changed since they were read, without keeping a time for each.

import type { FileFacts } from '../host';

/** A disk's clock moves in steps, and so lags a little. */
const LAG_MS = 20;

const now = (): number => Date.now() - LAG_MS;

export interface Round {
  isNew(file: string, facts: FileFacts): boolean;
  /** All that was new is going to be read. */
  end(): void;
}

export class Stamps {
  private allReadAt = now();
  private readonly readAt = new Map<string, number>();

  markRead(file: string): void {
    this.readAt.set(file, now());
  }

  startRound(): Round {
    let until = now();
    return {
      isNew: (file, { changedAt = 0 }) => {
        // On a shared disk whose clock is ahead, a file would otherwise be new in every round.
        if (changedAt > Date.now()) until = Math.max(until, changedAt);
        return changedAt > Math.max(this.allReadAt, this.readAt.get(file) ?? 0);
      },
      end: () => {
        this.allReadAt = until;
        this.readAt.clear();
      },
    };
  }
}
