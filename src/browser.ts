export { InputError, LimitError, UsageError } from './core/errors.ts';
