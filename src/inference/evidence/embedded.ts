import { reversed } from '../../graph/adjacency.ts';
import { EmbeddingSpace, type Embeddings } from '../embeddings/embeddings.ts';
import { Best } from './best.ts';
import { type Column, columnsOf, type Query, type Witness } from './witness.ts';

const NOMINEES = 40;

const EMBEDDING_COLUMNS: readonly Column[] = columnsOf('embeddings', {
  'embedded chance': 'compared',
  'embedded chance among unknown answers': 'plain',
  'embedded rank': 'plain',
  'embedded score': 'plain',
  'embedded score from the other end': 'plain',
  'embedded chance both ways': 'compared',
  'embedded closeness': 'plain',
});

/** Evidence from node embeddings, which exist only for the entities that the model learned from. */
export class Embedded implements Witness {
  readonly columns = EMBEDDING_COLUMNS;
  /** [entities], for the query last heard. */
  readonly scores: Float32Array;
  private readonly space: EmbeddingSpace;
  private best = new Best(NOMINEES);
  private logTotal = 0;
  private unknownTotal = 1;
  private source = 0;
  private step = 0;

  constructor(embeddings: Embeddings) {
    this.space = new EmbeddingSpace(embeddings);
    this.scores = new Float32Array(embeddings.entityCount);
  }

  hear({ source, step, isKnown, breadth }: Query): number[] {
    const { scores } = this;
    const best = new Best(Math.round(NOMINEES * breadth));
    this.logTotal = this.space.scoreAnswers(source, step, scores);
    for (let entity = 0; entity < scores.length; entity++) {
      if (scores[entity] > best.floor && isKnown[entity] === 0) best.offer(entity, scores[entity]);
    }
    this.unknownTotal = best.scores.reduce((sum, score) => sum + Math.exp(score - this.logTotal), 1e-30);
    this.best = best;
    this.source = source;
    this.step = step;
    return best.items;
  }

  describe(candidate: number, row: Float32Array, at: number): void {
    const { space, source } = this;
    const score = this.scores[candidate];
    const back = space.score(candidate, reversed(this.step), source);
    const chance = Math.exp(score - this.logTotal);
    const place = this.best.items.indexOf(candidate);
    row[at] = chance;
    row[at + 1] = chance / this.unknownTotal;
    row[at + 2] = place < 0 ? 0 : 1 / (place + 1);
    row[at + 3] = score;
    row[at + 4] = back;
    row[at + 5] = Math.exp((score + back) / 2 - this.logTotal);
    row[at + 6] = space.cosine(source, candidate);
  }
}
