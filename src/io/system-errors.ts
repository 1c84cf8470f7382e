import { getSystemErrorMap } from 'node:util';
import { InputError } from '../core/errors.ts';

/** Words an error of the file system or of zlib for users; other errors pass through. */
export function fileError(error: unknown, action: 'read' | 'write', file: string): unknown {
  const { code, errno, syscall, message } = error as NodeJS.ErrnoException;
  if (errno === undefined) return error;
  const described = (syscall && getSystemErrorMap().get(errno)?.[1]) || message;
  const cause = code === 'EISDIR' ? 'it is a folder, and a file is needed' : described;
  return new InputError(`cannot ${action} it: ${cause}.`, { file });
}
