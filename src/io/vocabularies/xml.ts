import { InputError, type Place } from '../../core/errors.ts';

export function xmlError(reason: string, place: Place): InputError {
  return new InputError(`not valid XML: ${reason.replace(/\.$/, '').slice(0, 200)}.`, place);
}
