/** One wait for each provider, shared by all of its seats. */
export class BackOff {
  private readonly until = new Map<string, number>();

  extend(provider: string, milliseconds: number): void {
    this.until.set(provider, Math.max(this.until.get(provider) ?? 0, Date.now() + milliseconds));
  }

  /** Returns when the provider may be called, or at once when the signal aborts. */
  async pass(provider: string, signal: AbortSignal): Promise<void> {
    const remaining = (): number => (this.until.get(provider) ?? 0) - Date.now();
    while (remaining() > 0 && !signal.aborted) {
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          signal.removeEventListener("abort", wake);
          resolve();
        };
        const timer = setTimeout(wake, remaining());
        signal.addEventListener("abort", wake);
      });
    }
  }
}
