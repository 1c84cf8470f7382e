/*
 * Messages and notes name an option as the library does, in backticks: "Lower `minSupport`." The command line
 * shows that as a flag. The workbench has no options, so it leaves out the whole sentence.
 */

/** Where in the user's input something stands. Lines start at 1. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
}

/** The input cannot be used. The message says where, what, and how to get on. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
  /** The message without its place. */
  readonly reason: string;
  readonly file?: string;
  readonly line?: number;

  constructor(reason: string, { file, line }: Place = {}) {
    const where = line === undefined ? file : `${file ?? 'input'}:${line}`;
    super(where === undefined ? reason : `${where}: ${reason}`);
    this.reason = reason;
    this.file = file;
    this.line = line;
  }
}

/** The input is well formed, but past one of the stated limits. */
export class LimitError extends InputError {
  override readonly name: string = 'LimitError';
}

/** An option or argument is wrong, whatever the input. */
export class UsageError extends Error {
  override readonly name: string = 'UsageError';
}

/** An error as plain data: structured cloning keeps neither its class nor its place. */
export interface PackedError extends Place {
  readonly name: string;
  readonly reason: string;
}

export function packError(error: unknown): PackedError {
  if (error instanceof InputError) {
    return { name: error.name, reason: error.reason, file: error.file, line: error.line };
  }
  return error instanceof Error
    ? { name: error.name, reason: error.message }
    : { name: 'Error', reason: String(error) };
}

export function unpackError(packed: PackedError): Error {
  if (packed.name === 'InputError') return new InputError(packed.reason, packed);
  if (packed.name === 'LimitError') return new LimitError(packed.reason, packed);
  if (packed.name === 'UsageError') return new UsageError(packed.reason);
  return Object.assign(new Error(packed.reason), { name: packed.name });
}
