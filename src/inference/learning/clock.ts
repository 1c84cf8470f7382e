/** Shares a time budget between the stages of learning. Without one, only an interruption ends a stage. */
export class Clock {
  private readonly seconds?: number;
  private readonly interruption?: AbortSignal;
  private readonly start = Date.now();
  private late = false;

  constructor(seconds?: number, interruption?: AbortSignal) {
    this.seconds = seconds;
    this.interruption = interruption;
  }

  /** Whether any stage was cut short. */
  get stoppedEarly(): boolean {
    return this.late;
  }

  /** Whether work that should end at this share of the budget has to stop. */
  isPast(share: number): boolean {
    const past = this.interruption?.aborted === true || this.millisecondsTo(share) <= 0;
    this.late ||= past;
    return past;
  }

  /** Runs `work` with a signal that is aborted at this share of the budget. */
  async until<Result>(share: number, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    const stop = (): void => {
      this.late = true;
      controller.abort();
    };
    if (this.isPast(share)) stop();
    const timer = setTimeout(stop, Math.max(0, Math.min(2 ** 31 - 1, this.millisecondsTo(share))));
    this.interruption?.addEventListener('abort', stop);
    try {
      return await work(controller.signal);
    } finally {
      clearTimeout(timer);
      this.interruption?.removeEventListener('abort', stop);
    }
  }

  /** As `until`, for work that throws when it is aborted and so leaves nothing. */
  attempt<Result>(
    share: number,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result | undefined> {
    return this.until(share, (signal) =>
      work(signal).catch((error: unknown) => {
        if (signal.aborted) return undefined;
        throw error;
      }),
    );
  }

  private millisecondsTo(share: number): number {
    return this.start + 1000 * share * (this.seconds ?? Number.POSITIVE_INFINITY) - Date.now();
  }
}

/** The share of the budget at which each stage ends. */
export const STAGE_ENDS = {
  rules: 0.15,
  embeddings: 0.4,
  lessons: 0.62,
  ranking: 0.8,
  level: 0.85,
  calibration: 0.97,
};
