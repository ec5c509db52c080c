// Some questions about all URLs can take very long. Each gets a number of steps, and then gives up.

/** A step is about one rule tried on one URL. They are counted, not timed, so results are the same on every machine. */
const STEPS = {
  /** Whether a crawler can crawl everything, something or nothing. */
  status: 200_000,
  /** Whether Unblock is worth offering. It is asked for every crawler of the overview. */
  offer: 20_000,
  /** Each check of one version of a file. */
  check: 2_000_000,
  /** Building one fix, or writing its title. A menu of them is made at every move of the cursor. */
  fix: 500_000,
  /** Working out one crawler's new rules. */
  plan: 1_000_000,
  /** Proving one crawler's new rules under one reading. */
  proof: 2_000_000,
  /** Comparing two files. */
  comparison: 3_000_000,
  /** Proving an edit for everyone under one reading. */
  everyone: 30_000_000,
  /** All the URLs of one test. Ordinary files take a few steps for each. */
  urlTest: 30_000_000,
  /** Working out what a script writes. Here a step is one expression, item or joined character, and a line is ten. */
  source: 1_000_000,
};

export type Job = keyof typeof STEPS;

export class Budget {
  private steps: number;

  constructor(job: Job) {
    this.steps = STEPS[job];
  }

  /** Returns whether there is anything left. */
  spend(steps: number): boolean {
    this.steps -= steps;
    return this.steps >= 0;
  }

  get exhausted(): boolean {
    return this.steps < 0;
  }
}
