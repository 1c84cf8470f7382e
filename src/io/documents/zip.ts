import { type Unzipped, unzipSync } from 'fflate';
import { LimitError } from '../../core/errors.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { unreadable } from './document.ts';

/** The wanted members of an Office file. None unpacks to more than it declares, so the limit is checked first. */
export function unzip(bytes: Uint8Array, wanted: RegExp, kind: string, file: string): Unzipped {
  let size = 0;
  const filter = ({
    name,
    originalSize,
    size: stored,
  }: {
    name: string;
    originalSize: number;
    size: number;
  }): boolean => {
    if (!wanted.test(name)) return false;
    size += Math.max(originalSize, stored);
    if (size <= LIMITS.wholeFileBytes) return true;
    throw new LimitError(`it unpacks to more than the limit of ${megabytes(LIMITS.wholeFileBytes)}.`, {
      file,
    });
  };
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    throw unreadable(kind, error, file);
  }
}
