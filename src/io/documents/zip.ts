import { type UnzipFileInfo, type Unzipped, unzipSync } from 'fflate';
import { InputError, LimitError } from '../../core/errors.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { unreadable } from './document.ts';

/** The first bytes of Office's other container. */
const COMPOUND_FILE = 'd0cf11e0';

/** The wanted members of an Office file. None unpacks to more than it declares, so the limit is checked first. */
export function unzip(bytes: Uint8Array, wanted: RegExp, kind: string, file: string): Unzipped {
  if (Buffer.from(bytes.subarray(0, 4)).toString('hex') === COMPOUND_FILE) {
    throw new InputError(
      `it has a password, or is in an older Office format. Save it as ${kind}, without a password.`,
      { file },
    );
  }
  let size = 0;
  const filter = ({ name, originalSize, size: stored }: UnzipFileInfo): boolean => {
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
