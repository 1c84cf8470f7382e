import { InputError, LimitError, type Place } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';

export function limitNesting(depth: number, place: Place): void {
  if (depth > LIMITS.nesting) {
    throw new LimitError(`elements are nested deeper than the limit of ${LIMITS.nesting}.`, place);
  }
}

export function xmlError(reason: string, place: Place): InputError {
  return new InputError(`not valid XML: ${reason.replace(/\.$/, '').slice(0, 200)}.`, place);
}
