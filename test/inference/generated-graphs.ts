import { Random } from '../../src/core/random.ts';
import { type Fact, type Feature, Graph } from '../../src/graph/graph.ts';

export function randomGraph(seed: number, entities: number, relations: number, facts: number) {
  const random = new Random(seed);
  return Graph.fromFacts(
    Array.from({ length: facts }, () => ({
      subject: `e${random.below(entities)}`,
      relation: `r${random.below(relations)}`,
      object: `e${random.below(entities)}`,
    })),
  );
}

/** Couples who live together. Each one's `lives_in` follows from the other's; `visited` is noise. */
export function couples(prefix: string, count: number, seed: number) {
  const random = new Random(seed);
  const town = () => `${prefix}town${random.below(count / 4)}`;
  const facts: Fact[] = [];
  const missing: Fact[] = [];
  for (let couple = 0; couple < count; couple++) {
    const [one, other, home] = [`${prefix}a${couple}`, `${prefix}b${couple}`, town()];
    facts.push({ subject: one, relation: 'married_to', object: other });
    facts.push({ subject: other, relation: 'lives_in', object: home });
    facts.push({ subject: other, relation: 'visited', object: town() });
    (couple % 5 === 0 ? missing : facts).push({ subject: one, relation: 'lives_in', object: home });
  }
  return { graph: Graph.fromFacts(facts), missing };
}

export interface Plumage {
  readonly birds: number;
  readonly colours: number;
  /** A bird's colours lie around this many points in RGB. */
  readonly centres?: number;
}

/**
 * Birds whose colours lie close together in RGB, with unrelated attributes beside those three. Each trial is a
 * colour that fits the bird and one that does not. No bird has either, so nothing in the graph tells them apart.
 */
export function colouredBirds({ birds, colours, centres = 1 }: Plumage, seed: number) {
  const random = new Random(seed);
  const point = () => [0, 1, 2].map(() => random.below(256));
  const distance = (a: number[], b: number[]) => Math.hypot(...a.map((value, axis) => value - b[axis]));
  const palette = Array.from({ length: colours }, (_, index) => ({ name: `colour${index}`, rgb: point() }));
  const facts: Fact[] = palette.map(({ name }) => ({ subject: name, relation: 'type_of', object: 'Colour' }));
  const features = palette.flatMap(({ name, rgb }): Feature[] => [
    ...['red', 'green', 'blue'].map((attribute, axis) => ({ entity: name, attribute, value: rgb[axis] })),
    { entity: name, attribute: 'first_named', value: 1500 + random.below(500) },
    { entity: name, attribute: 'price', value: Math.exp(4 * random.normal()) },
    { entity: name, attribute: 'maker', value: `maker${random.below(4)}` },
  ]);
  const [worn, unworn] = [palette.slice(0, 0.75 * colours), palette.slice(0.75 * colours)];
  const trials: { bird: string; fitting: string; unfitting: string }[] = [];
  for (let index = 0; index < birds; index++) {
    const bird = `bird${index}`;
    const around = Array.from({ length: centres }, point);
    const ranked = (some: typeof palette, points: number[][]) => {
      const gap = (rgb: number[]) => Math.min(...points.map((centre) => distance(centre, rgb)));
      return some.toSorted((a, b) => gap(a.rgb) - gap(b.rgb));
    };
    facts.push({ subject: bird, relation: 'type_of', object: 'Bird' });
    features.push({ entity: bird, attribute: 'grams', value: 10 + random.below(3000) });
    for (const centre of around) {
      for (const { name } of random.shuffle(ranked(worn, [centre]).slice(0, 6)).slice(0, 3)) {
        facts.push({ subject: bird, relation: 'has_colour', object: name });
      }
    }
    const [fitting, ...rest] = ranked(unworn, around);
    const far = rest.slice(rest.length / 3);
    trials.push({ bird, fitting: fitting.name, unfitting: far[random.below(far.length)].name });
  }
  return { graph: Graph.fromFacts(facts), features, trials };
}
