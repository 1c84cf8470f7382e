import { addAt, FLOAT, VECTOR } from './lanes';
import { addScaled } from './vectors';

export function addRows(
  out: usize,
  outRows: usize,
  values: usize,
  valueRows: usize,
  weights: usize,
  count: usize,
  width: usize,
): void {
  const rowBytes = width * FLOAT;
  for (let at: usize = 0; at < count * FLOAT; at += FLOAT) {
    const to = out + load<u32>(outRows + at) * rowBytes;
    const from = values + load<u32>(valueRows + at) * rowBytes;
    inline.always(addScaled(to, from, load<f32>(weights + at), width));
  }
}

export function addWherePositive(out: usize, values: usize, gates: usize, length: usize): void {
  const zeros = f32x4.splat(0);
  for (let at: usize = 0; at < length * FLOAT; at += VECTOR) {
    addAt(out + at, v128.and(v128.load(values + at), f32x4.gt(v128.load(gates + at), zeros)));
  }
}
