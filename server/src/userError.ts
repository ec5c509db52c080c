import type { Line } from './syntax/line';

/** A line whose mistake stands in the way of an edit. */
export interface Obstacle {
  readonly line: Line;
  /** What is wrong with the line, and how to clear the way. */
  readonly advice: string;
}

/** What was asked cannot be done. The message is for the user, and gives the cause and the way forward. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly obstacle?: Obstacle,
  ) {
    super(obstacle ? `${message} ${obstacle.advice}` : message);
  }
}

/** For callers that go on after a refusal. Any other error is a fault of ours, and is still thrown. */
export function attempt<Result>(work: () => Result): Result | UserError {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
