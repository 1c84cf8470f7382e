import { addAt, FLOAT, plusProduct, VECTOR } from './lanes';

export function addComplexProduct(out: usize, left: usize, right: usize, sign: f32, width: usize): void {
  const half = (width * FLOAT) / 2;
  const signs = f32x4.splat(sign);
  for (let at: usize = 0; at < half; at += VECTOR) {
    const leftReal = v128.load(left + at);
    const leftImaginary = v128.load(left + half + at);
    const rightReal = v128.load(right + at);
    const rightImaginary = f32x4.mul(signs, v128.load(right + half + at));
    addAt(out + at, f32x4.sub(f32x4.mul(leftReal, rightReal), f32x4.mul(leftImaginary, rightImaginary)));
    addAt(out + half + at, plusProduct(f32x4.mul(leftReal, rightImaginary), leftImaginary, rightReal));
  }
}

export function addCubedNormGradient(out: usize, vector: usize, weight: f32, width: usize): void {
  const half = (width * FLOAT) / 2;
  const weights = f32x4.splat(3 * weight);
  for (let at: usize = 0; at < half; at += VECTOR) {
    const real = v128.load(vector + at);
    const imaginary = v128.load(vector + half + at);
    const factors = f32x4.mul(weights, f32x4.sqrt(plusProduct(f32x4.mul(real, real), imaginary, imaginary)));
    addAt(out + at, f32x4.mul(factors, real));
    addAt(out + half + at, f32x4.mul(factors, imaginary));
  }
}
