import { addAt, FLOAT, plusProduct, VECTOR } from './lanes';

export function adagrad(weights: usize, squares: usize, gradient: usize, rate: f32, length: usize): void {
  const rates = f32x4.splat(-rate);
  for (let at: usize = 0; at < length * FLOAT; at += VECTOR) {
    const slope = v128.load(gradient + at);
    const sum = plusProduct(v128.load(squares + at), slope, slope);
    v128.store(squares + at, sum);
    v128.store(gradient + at, f32x4.splat(0));
    addAt(weights + at, f32x4.div(f32x4.mul(rates, slope), f32x4.sqrt(sum)));
  }
}

export function adam(
  weights: usize,
  means: usize,
  squares: usize,
  gradient: usize,
  meanMemory: f32,
  squareMemory: f32,
  rate: f32,
  shrink: f32,
  length: usize,
): void {
  // Added to each gradient, it keeps the averages of unused weights from decaying into slow, subnormal numbers.
  const trace = f32x4.splat(1e-15);
  for (let at: usize = 0; at < length * FLOAT; at += VECTOR) {
    const slope = f32x4.add(v128.load(gradient + at), trace);
    const square = f32x4.mul(slope, slope);
    const mean = plusProduct(slope, f32x4.splat(meanMemory), f32x4.sub(v128.load(means + at), slope));
    const meanSquare = plusProduct(
      square,
      f32x4.splat(squareMemory),
      f32x4.sub(v128.load(squares + at), square),
    );
    v128.store(means + at, mean);
    v128.store(squares + at, meanSquare);
    const change = f32x4.div(mean, f32x4.add(f32x4.sqrt(meanSquare), f32x4.splat(1e-6)));
    const shrunk = f32x4.mul(v128.load(weights + at), f32x4.splat(shrink));
    v128.store(weights + at, plusProduct(shrunk, change, f32x4.splat(-rate)));
  }
}
