import { DIMENSIONS, STEM_VECTORS_AT } from '../layout';

/** Four signed bytes as four floats. */
export function widen(address: i32): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(v128.load32_zero(address))));
}

export function sumOfLanes(lanes: v128): f32 {
  return (
    f32x4.extract_lane(lanes, 0) +
    f32x4.extract_lane(lanes, 1) +
    (f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3))
  );
}

/** target += factor · the stem's vector, as it is stored */
export function addStem(target: i32, stem: i32, factor: f32): void {
  const factors = f32x4.splat(factor);
  const source = STEM_VECTORS_AT + stem * DIMENSIONS;
  for (let axis = 0; axis < DIMENSIONS; axis += 4) {
    const at = target + 4 * axis;
    v128.store(at, f32x4.add(v128.load(at), f32x4.mul(factors, widen(source + axis))));
  }
}

/** target = kept · target + factor · source */
export function blend(target: i32, kept: f32, source: i32, factor: f32): void {
  for (let offset = 0; offset < 4 * DIMENSIONS; offset += 16) {
    const old = f32x4.mul(f32x4.splat(kept), v128.load(target + offset));
    v128.store(target + offset, f32x4.add(old, f32x4.mul(f32x4.splat(factor), v128.load(source + offset))));
  }
}

/** Of `length` floats, a multiple of 4. */
export function dot(left: i32, right: i32, length: i32): f32 {
  let sums = f32x4.splat(0);
  for (let offset = 0; offset < 4 * length; offset += 16) {
    sums = f32x4.add(sums, f32x4.mul(v128.load(left + offset), v128.load(right + offset)));
  }
  return sumOfLanes(sums);
}
