import { CODE, FLAGS, RECORD, TRAITS_AT, WORDS_AT } from '../layout';

export function wordAt(token: i32): i32 {
  return load<i32>(4 * token, WORDS_AT);
}

export function trait(slot: i32, field: i32): i32 {
  return load<i32>(4 * (slot * RECORD + field), TRAITS_AT);
}

/** How many of the block's tokens look like code. */
export function countCodeMarks(count: i32): i32 {
  let marks = 0;
  for (let token = 0; token < count; token++) marks += i32((trait(wordAt(token), FLAGS) & CODE) !== 0);
  return marks;
}
