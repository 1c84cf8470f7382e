import { Decompress } from 'fzstd';
import { LimitError } from '../core/errors.ts';
import { LIMITS, megabytes } from '../core/limits.ts';

/** The library gives the size of the current frame's window only through its private state. */
type WithWindow = { s?: { w?: Uint8Array } };

/** Unpacks the bytes that are pushed to it, and gives `take` each block, of 128 KB at most. */
export function zstdUnpacker(take: (block: Uint8Array) => void, file?: string): Pick<Decompress, 'push'> {
  const unpacker = new Decompress((block) => {
    // It moves the whole window after every block, so a huge one would take hours.
    if (((unpacker as unknown as WithWindow).s?.w?.length ?? 0) > LIMITS.zstdWindowBytes) {
      const reason = `its zstd window is larger than the limit of ${megabytes(LIMITS.zstdWindowBytes)}. Unpack it with "zstd -dc --long=31", and pipe that in.`;
      throw new LimitError(reason, { file });
    }
    take(block);
  });
  return unpacker;
}
