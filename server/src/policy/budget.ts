/** A bound on work, counted in steps and not in time, so that results are the same on every machine. */
export class Budget {
  constructor(private steps: number) {}

  /** Returns whether there is anything left. */
  spend(steps: number): boolean {
    this.steps -= steps;
    return this.steps >= 0;
  }

  get exhausted(): boolean {
    return this.steps < 0;
  }
}
