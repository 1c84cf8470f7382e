import { RECORD, TRAITS_AT, WORDS_AT } from '../layout';

export function wordAt(token: i32): i32 {
  return load<i32>(4 * token, WORDS_AT);
}

export function trait(slot: i32, field: i32): i32 {
  return load<i32>(4 * (slot * RECORD + field), TRAITS_AT);
}
