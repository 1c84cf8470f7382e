import { statSync } from 'node:fs';
import { UsageError } from '../core/errors.ts';
import type { Source } from '../io/source.ts';

/** Stops a command that would write over one of its own inputs, under whatever name. */
export function refuseOverwriting(sources: readonly Source[], outputs: readonly string[]): void {
  for (const output of outputs) {
    const target = statSync(output, { throwIfNoEntry: false, bigint: true });
    const isTarget = ({ path, size }: Source): boolean => {
      if (path === undefined || size !== Number(target?.size)) return false;
      const { dev, ino } = statSync(path, { bigint: true });
      return dev === target?.dev && ino === target.ino;
    };
    if (sources.some(isTarget)) throw new UsageError(`${output} is also an input. Write to another file.`);
  }
}
