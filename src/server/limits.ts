const MEGABYTE = 2 ** 20;

/** What the server takes and holds. The OpenAPI document and `docs/api.md` state these. */
export const SERVER_LIMITS = {
  bodyBytes: 64 * MEGABYTE,
  /** A body up to this size is parsed on the event loop, which takes well under a millisecond. */
  smallBodyBytes: 16 * 1024,
  /** Requests at work or waiting for one kind of thread, and their bodies together. */
  waiting: { count: 512, bytes: 512 * MEGABYTE },
  /** Stored graphs and models together. */
  stored: { count: 32, bytes: 1024 * MEGABYTE },
  /** The longest text in the workbench's editor: eight times Moby Dick. */
  shownCharacters: 10_000_000,
  /** Rules, inferred facts, answers or verdicts in one response. */
  listedRows: 200_000,
  unfinishedJobs: 8,
  finishedJobs: { count: 64, bytes: 256 * MEGABYTE },
} as const;
