import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Names } from '../../src/core/names.ts';
import { Random } from '../../src/core/random.ts';
import { buildAdjacency, forward, triplesOf } from '../../src/graph/adjacency.ts';
import { type Feature, Graph } from '../../src/graph/graph.ts';
import { BiasColumn } from '../../src/inference/bias/comparison.ts';
import { describeByEdges, describeByFeatures } from '../../src/inference/bias/descriptions.ts';
import { BIAS_CHANNELS, FeatureBias } from '../../src/inference/bias/feature-bias.ts';
import { learnComparisons } from '../../src/inference/bias/learn-comparisons.ts';
import { traitOf } from '../../src/inference/bias/traits.ts';
import { colouredBirds, randomGraph } from './generated-graphs.ts';

function biasOf(graph: Graph, features: Feature[], learnedFrom = { graph, features }) {
  const describe = (given: typeof learnedFrom) => describeByFeatures(given.features, given.graph.entities);
  const comparisons = learnComparisons(learnedFrom.graph.adjacency, describe(learnedFrom));
  const bias = new FeatureBias(graph.adjacency, describe({ graph, features }), comparisons);
  const stepOf = (relation: string) => forward(learnedFrom.graph.relations.id(relation));
  return {
    comparisons: (relation: string) => comparisons[stepOf(relation)],
    channels(subject: string, relation: string, object: string) {
      const out = new Float32Array(BIAS_CHANNELS.length);
      bias.ask(graph.entities.id(subject), stepOf(relation))(graph.entities.id(object), out, 0);
      return Object.fromEntries(BIAS_CHANNELS.map((name, place) => [name, out[place]]));
    },
  };
}

describe('the bias', () => {
  it("reproduces eq. 6's matrix when given the paper's scale", () => {
    const colours = { Green: [0, 128, 0], Black: [128, 128, 128], White: [256, 256, 256] };
    const features = Object.entries(colours).flatMap(([entity, rgb]) =>
      rgb.map((value, axis) => ({ entity, attribute: 'RGB'[axis], value })),
    );
    const descriptions = describeByFeatures(features, new Names(Object.keys(colours)));
    const scale = { logarithmic: false, mean: 0, spread: Math.sqrt(195509) };
    const comparisons = descriptions.names.map((name, attribute) => {
      const trait = traitOf(descriptions, name, attribute, 0);
      const comparison = { trait: name, against: name, agreement: 1, scales: [scale, scale] as const };
      return { comparison, trait, against: trait };
    });
    const column = new BiasColumn(comparisons, [0, 1, 2]);
    const matrix = [0, 1, 2].map((colour) => {
      column.fill(colour);
      return column.products.map((product) => Number(product.toPrecision(1)));
    });
    expect(matrix).toEqual([
      [0.08, 0.08, 0.2],
      [0.08, 0.3, 0.5],
      [0.2, 0.5, 1],
    ]);
  });

  it('is the same whether or not the graph holds the judged link', () => {
    const property = fc.property(fc.nat(), (seed) => {
      const { adjacency, entities } = randomGraph(seed, 12, 3, 60);
      const random = new Random(seed);
      const [source, relation, target] = triplesOf(adjacency);
      const without = buildAdjacency(triplesOf(adjacency).subarray(3), entities.size, 3);
      const features = entities.all.map((entity) => ({ entity, attribute: 'size', value: random.normal() }));
      const scale = { logarithmic: false, mean: 0, spread: 1 };
      const all = [
        { trait: 'number:size', against: 'number:size', agreement: 0.5, scales: [scale, scale] as const },
        { trait: 'profile', against: 'profile', agreement: 0.5, chance: 0.2 },
      ];
      const comparisons = Array(6).fill({ withReached: all, withSource: all });
      for (const describe of [describeByEdges, () => describeByFeatures(features, entities)]) {
        const [held, hidden] = [adjacency, without].map((graph) => {
          const out = new Float32Array(BIAS_CHANNELS.length);
          new FeatureBias(graph, describe(graph), comparisons).ask(source, forward(relation))(target, out, 0);
          // Typicality is a statistic of the whole relation; training hides the link from it by hiding facts.
          return out.subarray(0, BIAS_CHANNELS.indexOf('typicality'));
        });
        expect(held).toEqual(hidden);
      }
    });
    fc.assert(property, { numRuns: 30 });
  });

  it('finds the attributes that tell, among those that do not', () => {
    const { graph, features } = colouredBirds({ birds: 150, colours: 160 }, 1);
    const { withReached, withSource } = biasOf(graph, features).comparisons('has_colour');
    const strong = [...withReached, ...withSource].filter(({ agreement }) => agreement > 0.3);
    expect(strong.map(({ trait }) => trait).sort()).toEqual(['number:blue', 'number:green', 'number:red']);
  });

  it.each([1, 2])('prefers a fitting colour that no bird has, when plumage has %i centres', (centres) => {
    const { graph, features, trials } = colouredBirds({ birds: 150, colours: 160, centres }, 2);
    const { channels } = biasOf(graph, features);
    const closeness = (bird: string, colour: string) => channels(bird, 'has_colour', colour).bestCloseness;
    const right = trials.filter(
      ({ bird, fitting, unfitting }) => closeness(bird, fitting) > closeness(bird, unfitting),
    );
    expect(right.length / trials.length).toBeGreaterThan(0.9);
  });

  it('carries what it learned to a graph of four facts, and says nothing of an entity without features', () => {
    const graph = Graph.fromFacts([
      ...['Slate', 'Yellow', 'Puce'].map((subject) => ({ subject, relation: 'type_of', object: 'Colour' })),
      { subject: 'Crow', relation: 'has_colour', object: 'Black' },
    ]);
    const features = Object.entries({ Black: [9, 9, 9], Slate: [40, 40, 50], Yellow: [250, 240, 9] }).flatMap(
      ([entity, [red, green, blue]]) =>
        Object.entries({ blue, green, red }).map(([attribute, value]) => ({ entity, attribute, value })),
    );
    const { channels } = biasOf(graph, features, colouredBirds({ birds: 100, colours: 100 }, 3));
    expect(channels('Crow', 'has_colour', 'Slate').meanCloseness).toBeGreaterThan(0);
    expect(channels('Crow', 'has_colour', 'Yellow').meanCloseness).toBeLessThan(0);
    expect(Object.values(channels('Crow', 'has_colour', 'Puce'))).toEqual([0, 0, 0, 0, 0, 0]);
  });

  it('compares an answer with its source, by category and by numbers of different names', () => {
    const random = new Random(4);
    const features: Feature[] = [];
    const facts = Array.from({ length: 60 }, (_, index) => {
      const [subject, object, metres, region] = [`bird${index}`, `site${index}`, 50 * index, `r${index % 5}`];
      features.push(
        { entity: subject, attribute: 'preferred_warmth', value: 30 - metres / 100 + random.normal() },
        { entity: object, attribute: 'altitude', value: metres },
        { entity: object, attribute: 'surveyed', value: 2020 },
        ...[subject, object].map((entity) => ({ entity, attribute: 'region', value: region })),
      );
      return { subject, relation: 'nests_at', object };
    });
    const { channels } = biasOf(Graph.fromFacts(facts), features);
    const closeness = (site: string) => channels('bird20', 'nests_at', site).sourceCloseness;
    expect(closeness('site25')).toBeGreaterThan(closeness('site24'));
    expect(closeness('site25')).toBeGreaterThan(closeness('site55'));
  });
});
