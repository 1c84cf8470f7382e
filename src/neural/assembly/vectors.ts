import { addAt, exponential, FLOAT, plusProduct, sumOfLanes, VECTOR } from './lanes';

export function clear(out: usize, length: usize): void {
  memory.fill(out, 0, length * FLOAT);
}

export function copy(out: usize, vector: usize, length: usize): void {
  for (let at: usize = 0; at < length * FLOAT; at += VECTOR) v128.store(out + at, v128.load(vector + at));
}

export function dot(left: usize, right: usize, length: usize): f32 {
  let low = f32x4.splat(0);
  let high = low;
  for (let at: usize = 0; at < length * FLOAT; at += 2 * VECTOR) {
    low = plusProduct(low, v128.load(left + at), v128.load(right + at));
    high = plusProduct(high, v128.load(left + at, VECTOR), v128.load(right + at, VECTOR));
  }
  return sumOfLanes(f32x4.add(low, high));
}

export function dotRows(out: usize, matrix: usize, vector: usize, rows: usize, width: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    store<f32>(out + row * FLOAT, inline.always(dot(matrix + row * width * FLOAT, vector, width)));
  }
}

export function addScaled(out: usize, vector: usize, scale: f32, length: usize): void {
  const scales = f32x4.splat(scale);
  for (let at: usize = 0; at < length * FLOAT; at += VECTOR) {
    addAt(out + at, f32x4.mul(scales, v128.load(vector + at)));
  }
}

export function largest(values: usize, length: usize): f32 {
  let most = v128.load(values);
  for (let at: usize = 0; at < length * FLOAT; at += VECTOR) most = f32x4.pmax(most, v128.load(values + at));
  return max(
    max(f32x4.extract_lane(most, 0), f32x4.extract_lane(most, 1)),
    max(f32x4.extract_lane(most, 2), f32x4.extract_lane(most, 3)),
  );
}

export function exponentiate(values: usize, shift: f32, length: usize): f32 {
  const shifts = f32x4.splat(shift);
  let sum = f32x4.splat(0);
  for (let at = values; at < values + length * FLOAT; at += VECTOR) {
    const powers = inline.always(exponential(f32x4.sub(v128.load(at), shifts)));
    v128.store(at, powers);
    sum = f32x4.add(sum, powers);
  }
  return sumOfLanes(sum);
}

export function thin(values: usize, places: usize, grain: f32, start: f32, length: usize): usize {
  let kept: usize = 0;
  let carried = start;
  for (let block: usize = 0; block < length; block += 8) {
    const at = values + block * FLOAT;
    const total = sumOfLanes(f32x4.add(v128.load(at), v128.load(at, VECTOR)));
    if (carried + total < grain) {
      carried += total;
      continue;
    }
    for (let place = block; place < block + 8; place++) {
      let value = load<f32>(values + place * FLOAT);
      if (value < grain) {
        carried += value;
        if (carried < grain) continue;
        carried -= grain;
        value = grain;
      }
      store<f32>(values + kept * FLOAT, value);
      store<u32>(places + kept * FLOAT, place);
      kept++;
    }
  }
  return kept;
}
