import { describe, expect, it } from 'vitest';
import { Graph, InputError, learn, readGraph, saveModel, similar, UsageError } from '../../src/index.ts';
import { file, root, semlens } from '../sandbox.ts';

const birds = await readGraph(`${root}/examples/birds.tsv`);
const model = await learn(birds);

describe('similar', () => {
  it.each([
    ['embeddings', model],
    ['shared facts', { ...model, embeddings: undefined }],
  ])('finds entities of the same kind by %s', (_, given) => {
    const greens = similar(given, 'Green', { top: 3 });
    expect(greens.map(({ entity }) => entity).sort()).toEqual(['Emerald', 'Lime', 'Moss']);
    const rows = similar(given, 'Swan', { top: 5 });
    expect(rows).toEqual(rows.toSorted((a, b) => b.similarity - a.similarity));
    for (const { entity: subject } of rows) {
      expect(subject).not.toBe('Swan');
      expect(birds.has({ subject, relation: 'type_of', object: 'Waterbirds' })).toBe(true);
    }
  });

  it('answers for a graph too small to learn from', async () => {
    const facts = ['Dimitar Ravda', 'Daniela Ravda', 'Ivan Sofia'].map((line) => {
      const [subject, object] = line.split(' ');
      return { subject, relation: 'lives_in', object };
    });
    expect(similar(await learn(Graph.fromFacts(facts)), 'Dimitar')).toEqual([
      { entity: 'Daniela', similarity: 1 },
      { entity: 'Ivan', similarity: 0.5 },
    ]);
  });

  it('names the nearest entities to an unknown one, and refuses a bad count', () => {
    expect(() => similar(model, 'Swann')).toThrow(InputError);
    expect(() => similar(model, 'Swann')).toThrow('Nearest: "Swan"');
    expect(() => similar(model, 'Swan', { top: 0 })).toThrow(UsageError);
  });

  it('gives the same rows on the command line', async () => {
    const path = file('birds.model', '');
    await saveModel(model, path);
    expect(semlens(['similar', path, 'Swan', '--top', '4']).rows).toEqual(similar(model, 'Swan', { top: 4 }));
    expect(semlens(['similar', path, 'Swann']).status).toBe(1);
  });
});
