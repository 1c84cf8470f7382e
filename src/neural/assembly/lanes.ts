/** Bytes in one float, and in one SIMD vector of four. */
export const FLOAT: usize = 4;
export const VECTOR: usize = 16;

export function sumOfLanes(lanes: v128): f32 {
  return (
    f32x4.extract_lane(lanes, 0) +
    f32x4.extract_lane(lanes, 1) +
    (f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3))
  );
}

/** sum + left · right */
export function plusProduct(sum: v128, left: v128, right: v128): v128 {
  return f32x4.add(sum, f32x4.mul(left, right));
}

export function addAt(address: usize, lanes: v128): void {
  v128.store(address, f32x4.add(v128.load(address), lanes));
}

/**
 * e^x = 2^n · e^rest, with Taylor's series for |rest| ≤ ln(2) / 2. The argument is held within ±40, so that
 * no later product is a subnormal number, which processors handle very slowly.
 */
export function exponential(lanes: v128): v128 {
  const held = f32x4.pmin(f32x4.pmax(lanes, f32x4.splat(-40)), f32x4.splat(40));
  const whole = f32x4.nearest(f32x4.mul(held, f32x4.splat(Mathf.LOG2E)));
  const rest = f32x4.sub(held, f32x4.mul(whole, f32x4.splat(Mathf.LN2)));
  let series = plusProduct(f32x4.splat(1.0 / 120), rest, f32x4.splat(1.0 / 720));
  series = plusProduct(f32x4.splat(1.0 / 24), rest, series);
  series = plusProduct(f32x4.splat(1.0 / 6), rest, series);
  series = plusProduct(f32x4.splat(0.5), rest, series);
  series = plusProduct(f32x4.splat(1), rest, series);
  series = plusProduct(f32x4.splat(1), rest, series);
  // Adding 2^23 leaves the biased exponent, n + 127, in the low bits.
  return f32x4.mul(series, i32x4.shl(f32x4.add(whole, f32x4.splat(8388608 + 127)), 23));
}
