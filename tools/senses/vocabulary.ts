import type { Random } from '../../src/core/random.ts';
import { DIMENSIONS } from '../../src/diversity/senses/layout.ts';
import { VECTOR_STEP, type Vocabulary } from '../../src/diversity/senses/sense-model.ts';
import { indexStrings } from '../../src/taxonomy/string-index.ts';
import type { Glossary } from './glossary.ts';
import { addScaled, centre, dot, quantise } from './vectors.ts';

const PAIRS = 40_000_000;
const NEGATIVES = 4;
const LEARNING_RATE = 0.06;
/** The chance that a walk along WordNet's links takes another step. */
const WALK_ON = 0.6;
const PROSE_SHARE = 0.12;
const PROSE_WINDOW = 10;
/** Stems with more than this share of all uses are drawn less often, and from this share on weigh a half. */
const COMMON_SHARE = 2e-4;
const HALF_WEIGHT_SHARE = 6e-4;

/** Draws two related stems: from one synset or two that a short walk joins, or near each other in prose. */
function pairDrawer({ entries, prose }: Glossary, bags: number[][], random: Random): () => [number, number] {
  const any = (items: number[]): number => items[random.below(items.length)];
  const step = (place: number): number => any(entries[place].links) ?? place;
  return () => {
    if (random.next() < PROSE_SHARE) {
      const at = PROSE_WINDOW + random.below(prose.length - 2 * PROSE_WINDOW);
      return [prose[at], prose[at + random.below(2 * PROSE_WINDOW + 1) - PROSE_WINDOW]];
    }
    // A first step favours the well-linked synsets, which are also the common ones.
    const drawn = random.below(entries.length);
    const start = random.next() < 0.5 ? step(drawn) : drawn;
    let end = start;
    while (random.next() < WALK_ON) end = step(end);
    return [any(bags[start]), any(bags[end])];
  };
}

/** Skip-gram with negative sampling (Mikolov and others, 2013), on random walks instead of sentences. */
export function trainVocabulary(glossary: Glossary, random: Random): Vocabulary {
  const { stems, entries, prose, proseCounts, spread } = glossary;
  const bags = entries.map(({ forms, definition, examples }) => [
    ...forms,
    ...forms,
    ...definition,
    ...examples,
  ]);
  const uses = bags.flat();
  const counts = stems.map(() => 0);
  for (const stem of uses) counts[stem]++;
  const keepChance = counts.map((count) => Math.sqrt((COMMON_SHARE * uses.length) / count));
  const noise = Uint16Array.from(
    counts.flatMap((count, stem) => new Array(Math.ceil(count ** 0.75)).fill(stem)),
  );

  const inputs = Float32Array.from(
    { length: stems.length * DIMENSIONS },
    () => ((random.next() - 0.5) * 4) / DIMENSIONS,
  );
  const outputs = new Float32Array(inputs.length);
  const gradient = new Float32Array(DIMENSIONS);
  const drawPair = pairDrawer(glossary, bags, random);
  for (let done = 0; done < PAIRS; ) {
    const [stem, neighbour] = drawPair();
    // An empty bag gives no stem, and so no chance.
    if (stem === neighbour || !(random.next() < keepChance[stem] && random.next() < keepChance[neighbour]))
      continue;
    const rate = LEARNING_RATE * (1 - done++ / PAIRS);
    gradient.fill(0);
    for (let sample = 0; sample <= NEGATIVES; sample++) {
      const other = sample === 0 ? neighbour : noise[random.below(noise.length)];
      const error = rate * (Number(sample === 0) - 1 / (1 + Math.exp(-dot(inputs, stem, outputs, other))));
      addScaled(gradient, 0, error, outputs, other);
      addScaled(outputs, other, error, inputs, stem);
    }
    addScaled(inputs, stem, 1, gradient, 0);
  }
  // With the output vector added, words that occur together are alike, and not only words that replace each other.
  const vectors = centre(centre(inputs.map((value, index) => value + outputs[index])), (stem) =>
    Math.sqrt(spread[stem]),
  );
  const shareOf = (stem: number): number => proseCounts[stem] / prose.length + spread[stem] / uses.length;
  return {
    stems: indexStrings(stems),
    weights: Float32Array.from(
      stems,
      (_, stem) => Math.round(64 / (1 + shareOf(stem) / HALF_WEIGHT_SHARE)) / 64,
    ),
    vectors: quantise(vectors, VECTOR_STEP),
  };
}
