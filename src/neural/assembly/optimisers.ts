import { addAt, FLOAT, plusProduct, VECTOR } from './lanes';

export function adagrad(weights: usize, squares: usize, gradient: usize, rate: f32, length: usize): void {
  const rates = f32x4.splat(-rate);
  for (let at: usize = 0; at < length * FLOAT; at += VECTOR) {
    const slope = v128.load(gradient + at);
    const sum = plusProduct(v128.load(squares + at), slope, slope);
    v128.store(squares + at, sum);
    addAt(weights + at, f32x4.div(f32x4.mul(rates, slope), f32x4.sqrt(sum)));
  }
}
