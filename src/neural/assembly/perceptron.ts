import { addAt, FLOAT, plusProduct, sumOfLanes, VECTOR } from './lanes';

export function squashRows(
  values: usize,
  stretches: usize,
  ceilings: usize,
  gains: usize,
  shifts: usize,
  rows: usize,
  width: usize,
): void {
  const rowBytes = width * FLOAT;
  const ones = f32x4.splat(1);
  const signBits = f32x4.splat(-0.0);
  const perBit = f32x4.splat(1.0 / 8388608);
  for (let row = values; row < values + rows * rowBytes; row += rowBytes) {
    for (let at: usize = 0; at < rowBytes; at += VECTOR) {
      const value = v128.load(row + at);
      // With the operands in this order, even a NaN becomes the ceiling.
      const magnitude = f32x4.pmin(v128.load(ceilings + at), v128.andnot(value, signBits));
      const bits = i32x4.sub(plusProduct(ones, v128.load(stretches + at), magnitude), ones);
      const logarithm = v128.or(f32x4.mul(f32x4.convert_i32x4_s(bits), perBit), v128.and(value, signBits));
      v128.store(row + at, f32x4.sub(f32x4.mul(v128.load(gains + at), logarithm), v128.load(shifts + at)));
    }
  }
}

export function readHidden(
  scores: usize,
  hidden: usize,
  steps: usize,
  byStep: usize,
  last: usize,
  rows: usize,
  width: usize,
): void {
  const rowBytes = width * FLOAT;
  const zeros = f32x4.splat(0);
  for (let row: usize = 0; row < rows; row++) {
    const own = hidden + row * rowBytes;
    const bias = byStep + load<u32>(steps + row * FLOAT) * rowBytes;
    let sum = zeros;
    for (let at: usize = 0; at < rowBytes; at += VECTOR) {
      const active = f32x4.pmax(f32x4.add(v128.load(own + at), v128.load(bias + at)), zeros);
      v128.store(own + at, active);
      sum = plusProduct(sum, active, v128.load(last + at));
    }
    store<f32>(scores + row * FLOAT, sumOfLanes(sum));
  }
}

export function readHiddenBackward(
  slopes: usize,
  hidden: usize,
  steps: usize,
  byStepGradient: usize,
  last: usize,
  lastGradient: usize,
  rows: usize,
  width: usize,
): void {
  const rowBytes = width * FLOAT;
  const zeros = f32x4.splat(0);
  for (let row: usize = 0; row < rows; row++) {
    const own = hidden + row * rowBytes;
    const biasGradient = byStepGradient + load<u32>(steps + row * FLOAT) * rowBytes;
    const slope = v128.load32_splat(slopes + row * FLOAT);
    for (let at: usize = 0; at < rowBytes; at += VECTOR) {
      const active = v128.load(own + at);
      const inward = v128.and(f32x4.mul(slope, v128.load(last + at)), f32x4.gt(active, zeros));
      addAt(lastGradient + at, f32x4.mul(slope, active));
      addAt(biasGradient + at, inward);
      v128.store(own + at, inward);
    }
  }
}
