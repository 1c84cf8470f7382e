import { InputError, LimitError, UsageError } from '../core/errors.ts';

export const STATUS_OF = {
  invalid_json: 400,
  invalid_request: 400,
  invalid_input: 400,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  too_large: 413,
  internal: 500,
  busy: 503,
} as const;

/** The body of every error response. */
export interface Failure {
  readonly error: string;
  readonly code: keyof typeof STATUS_OF;
  readonly file?: string;
  readonly line?: number;
}

/** A request that the server turns down, for a cause of its own rather than the library's. */
export class Refusal extends Error {
  readonly code: Failure['code'];

  constructor(code: Failure['code'], message: string) {
    super(message);
    this.code = code;
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof Refusal) return { error: error.message, code: error.code };
  if (error instanceof UsageError) return { error: error.message, code: 'invalid_request' };
  if (error instanceof InputError) {
    const code = error instanceof LimitError ? 'too_large' : 'invalid_input';
    return { error: error.message, code, file: error.file, line: error.line };
  }
  if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') {
    return { error: 'the request needs more memory than a thread has. Send it in parts.', code: 'too_large' };
  }
  return { error: error instanceof Error ? error.message : String(error), code: 'internal' };
}
