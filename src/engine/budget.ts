/** Keeps a run under its budget by setting aside the worst case before each call. */
export class Budget {
  private readonly inFlight = new Set<Promise<void>>();

  constructor(
    readonly limitUsd: number | null,
    public committedUsd: number,
  ) {}

  /** Returns the function that settles the call at its real cost, or null when the budget cannot cover it. */
  async reserve(worstCaseUsd: number): Promise<((costUsd: number | null) => void) | null> {
    while (this.limitUsd !== null && this.committedUsd + worstCaseUsd > this.limitUsd) {
      if (this.inFlight.size === 0) return null;
      // Calls mostly cost far less than their worst case, so there may be room once one is back.
      await Promise.race(this.inFlight);
    }
    this.committedUsd += worstCaseUsd;
    let wake = (): void => {};
    const settled = new Promise<void>((resolve) => {
      wake = resolve;
    });
    this.inFlight.add(settled);
    return (costUsd) => {
      this.committedUsd += (costUsd ?? worstCaseUsd) - worstCaseUsd;
      this.inFlight.delete(settled);
      wake();
    };
  }
}
