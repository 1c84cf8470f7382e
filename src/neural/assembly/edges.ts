import { addAt, exponential, FLOAT, plusProduct, sumOfLanes, VECTOR } from './lanes';

/** An edge is three whole numbers: source, target, step. */
const EDGE: usize = 12;

function sourceOf(edges: usize, edge: usize): usize {
  return load<u32>(edges + edge * EDGE);
}

function targetOf(edges: usize, edge: usize): usize {
  return load<u32>(edges + edge * EDGE, 4);
}

function stepOf(edges: usize, edge: usize): usize {
  return load<u32>(edges + edge * EDGE, 8);
}

function rectifiedSum(first: usize, second: usize, third: usize): v128 {
  return f32x4.pmax(
    f32x4.add(f32x4.add(v128.load(first), v128.load(second)), v128.load(third)),
    f32x4.splat(0),
  );
}

export function attend(
  out: usize,
  bySource: usize,
  byTarget: usize,
  byStep: usize,
  weights: usize,
  edges: usize,
  count: usize,
  width: usize,
): void {
  const rowBytes = width * FLOAT;
  for (let edge: usize = 0; edge < count; edge++) {
    const source = bySource + sourceOf(edges, edge) * rowBytes;
    const target = byTarget + targetOf(edges, edge) * rowBytes;
    const step = byStep + stepOf(edges, edge) * rowBytes;
    let sum = f32x4.splat(0);
    for (let at: usize = 0; at < rowBytes; at += VECTOR) {
      sum = plusProduct(
        sum,
        v128.load(weights + at),
        inline.always(rectifiedSum(source + at, target + at, step + at)),
      );
    }
    store<f32>(out + edge * FLOAT, -sumOfLanes(sum));
  }
  const ones = f32x4.splat(1);
  for (let at = out; at < out + count * FLOAT; at += VECTOR) {
    v128.store(at, f32x4.div(ones, f32x4.add(ones, inline.always(exponential(v128.load(at))))));
  }
}

export function attendBackward(
  out: usize,
  bySource: usize,
  byTarget: usize,
  byStep: usize,
  weights: usize,
  edges: usize,
  count: usize,
  width: usize,
  outGradient: usize,
  sourceGradient: usize,
  targetGradient: usize,
  stepGradient: usize,
  weightGradient: usize,
): void {
  const rowBytes = width * FLOAT;
  for (let edge: usize = 0; edge < count; edge++) {
    const attention = load<f32>(out + edge * FLOAT);
    const slope = load<f32>(outGradient + edge * FLOAT) * attention * (1 - attention);
    if (slope === 0) continue;
    const slopes = f32x4.splat(slope);
    const source = sourceOf(edges, edge) * rowBytes;
    const target = targetOf(edges, edge) * rowBytes;
    const step = stepOf(edges, edge) * rowBytes;
    for (let at: usize = 0; at < rowBytes; at += VECTOR) {
      const hidden = inline.always(
        rectifiedSum(bySource + source + at, byTarget + target + at, byStep + step + at),
      );
      const inward = v128.and(f32x4.mul(slopes, v128.load(weights + at)), f32x4.gt(hidden, f32x4.splat(0)));
      addAt(weightGradient + at, f32x4.mul(slopes, hidden));
      addAt(sourceGradient + source + at, inward);
      addAt(targetGradient + target + at, inward);
      addAt(stepGradient + step + at, inward);
    }
  }
}

/** Relation weights are mixtures of this many bases; the loops below are written out for it. */
const BASES: usize = 4;

export function sendMessages(
  out: usize,
  projected: usize,
  mixtures: usize,
  attention: usize,
  edges: usize,
  count: usize,
  width: usize,
): void {
  const rowBytes = width * FLOAT;
  for (let edge: usize = 0; edge < count; edge++) {
    const from = projected + sourceOf(edges, edge) * BASES * rowBytes;
    const to = out + targetOf(edges, edge) * rowBytes;
    const mixture = v128.load(mixtures + stepOf(edges, edge) * VECTOR);
    const shares = f32x4.mul(mixture, v128.load32_splat(attention + edge * FLOAT));
    const share0 = f32x4.splat(f32x4.extract_lane(shares, 0));
    const share1 = f32x4.splat(f32x4.extract_lane(shares, 1));
    const share2 = f32x4.splat(f32x4.extract_lane(shares, 2));
    const share3 = f32x4.splat(f32x4.extract_lane(shares, 3));
    for (let at: usize = 0; at < rowBytes; at += VECTOR) {
      let message = f32x4.mul(share0, v128.load(from + at));
      message = plusProduct(message, share1, v128.load(from + rowBytes + at));
      message = plusProduct(message, share2, v128.load(from + 2 * rowBytes + at));
      message = plusProduct(message, share3, v128.load(from + 3 * rowBytes + at));
      addAt(to + at, message);
    }
  }
}

export function sendMessagesBackward(
  outGradient: usize,
  projected: usize,
  mixtures: usize,
  attention: usize,
  edges: usize,
  count: usize,
  width: usize,
  projectedGradient: usize,
  mixtureGradient: usize,
  attentionGradient: usize,
): void {
  const rowBytes = width * FLOAT;
  for (let edge: usize = 0; edge < count; edge++) {
    const incoming = outGradient + targetOf(edges, edge) * rowBytes;
    const weight = load<f32>(attention + edge * FLOAT);
    let attentionSlope = load<f32>(attentionGradient + edge * FLOAT);
    for (let basis: usize = 0; basis < BASES; basis++) {
      const from = (sourceOf(edges, edge) * BASES + basis) * rowBytes;
      const place = stepOf(edges, edge) * VECTOR + basis * FLOAT;
      const share = load<f32>(mixtures + place);
      const shares = f32x4.splat(weight * share);
      let products = f32x4.splat(0);
      for (let at: usize = 0; at < rowBytes; at += VECTOR) {
        const slopes = v128.load(incoming + at);
        products = plusProduct(products, slopes, v128.load(projected + from + at));
        addAt(projectedGradient + from + at, f32x4.mul(shares, slopes));
      }
      const product = sumOfLanes(products);
      store<f32>(mixtureGradient + place, load<f32>(mixtureGradient + place) + weight * product);
      attentionSlope += share * product;
    }
    store<f32>(attentionGradient + edge * FLOAT, attentionSlope);
  }
}
