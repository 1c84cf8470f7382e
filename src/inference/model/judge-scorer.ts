import { Evidence, type Grounds } from '../evidence/evidence.ts';
import type { Rows } from '../perceptron/inputs.ts';
import { openPerceptron, type ScoreRows } from '../perceptron/perceptron.ts';
import { BASE_LEVEL, type Judge, leaderOf, levelRow, rowAt, SHARE_IN_VERDICT } from './judge.ts';
import { type Asked, asked, askingSteps, scoreByQuery } from './query-scorer.ts';
import { PARTS, type Part, type ScoreParts, type Scorer } from './scorer.ts';

/** Above any score that evidence can earn. */
const KNOWN_SCORE = 50;
/** What is not shortlisted scores less than this, and less than all that is. */
const UNLISTED_SCORE = -12;

/** The default method. A score is the logarithm of the rate at which such candidates are missing facts. */
export class JudgeScorer implements Scorer {
  private readonly evidence: Evidence;
  private readonly rank: ScoreRows;
  private readonly level: ScoreRows;
  private readonly verdict?: ScoreRows;
  private readonly asking: Int32Array;
  private readonly answers: Float32Array;

  constructor(judge: Judge, grounds: Omit<Grounds, keyof Judge>) {
    const { paths, bias, likeSample } = judge;
    this.evidence = new Evidence({ ...grounds, paths, bias, likeSample });
    this.rank = openPerceptron(judge.ranking);
    this.level = openPerceptron(judge.level);
    this.verdict = judge.verdict && openPerceptron(judge.verdict);
    this.asking = askingSteps(grounds.adjacency);
    this.answers = new Float32Array(grounds.adjacency.entityCount);
  }

  scoreAnswers(source: number, step: number): Float32Array {
    const { evidence, answers } = this;
    const { scores, shift } = this.judge(source, step, []);
    const floor = scores.reduce((least, score) => Math.min(least, score + shift), UNLISTED_SCORE) - 2;
    const hunches = evidence.hunches(step);
    for (let entity = 0; entity < answers.length; entity++) {
      answers[entity] = floor + hunches[entity] / (1 + Math.abs(hunches[entity]));
    }
    for (let row = 0; row < scores.length; row++)
      answers[evidence.candidates.touched[row]] = scores[row] + shift;
    for (const answer of evidence.known) answers[answer] = KNOWN_SCORE;
    return answers;
  }

  /** `inspect` is shown each fact that the graph lacks, as the row of its evidence and its score. */
  scoreFacts(triples: Int32Array, inspect?: (fact: Asked, input: Rows, score: number) => void): Float32Array {
    const { evidence } = this;
    return scoreByQuery(triples, this.asking, (source, step, targets) => {
      const { scores, shift } = this.judge(source, step, targets);
      return targets.map((target) => {
        if (evidence.isKnown[target] === 1) return KNOWN_SCORE;
        const row = evidence.add(target);
        const score = scores[row] + shift;
        inspect?.({ source, step, target }, rowAt(evidence, row), score);
        return this.withVerdict(evidence, row, score, step);
      });
    });
  }

  /** Shapley values: what each part's columns add to a row in which they are 0, averaged over all orders. */
  splitScore(subject: number, relation: number, object: number): ScoreParts {
    const { source, step, target } = asked(this.asking, subject, relation, object);
    const { shift } = this.judge(source, step, [target]);
    const { columns, values: rows, isKnown } = this.evidence;
    const parts = { base: BASE_LEVEL, rules: 0, network: 0, bias: 0, embeddings: 0, structure: 0 };
    if (isKnown[target] === 1) return { ...parts, structure: KNOWN_SCORE - BASE_LEVEL };

    const start = this.evidence.add(target) * columns.length;
    const subsets = 1 << PARTS.length;
    const variants = new Float32Array(subsets * columns.length).map((_, at) => {
      const column = at % columns.length;
      const bit = PARTS.indexOf(columns[column].part as Part);
      return bit < 0 || ((at / columns.length) >> bit) & 1 ? rows[start + column] : 0;
    });
    const table = { values: variants, width: columns.length };
    const values = this.rank(table, subsets, step).map((score, row) =>
      this.withVerdict(table, row, score + shift, step),
    );
    for (const [bit, part] of PARTS.entries()) {
      for (let subset = 0; subset < subsets; subset++) {
        if ((subset >> bit) & 1) continue;
        parts[part] += shapleyWeight(subset) * (values[subset | (1 << bit)] - values[subset]);
      }
    }
    return { ...parts, structure: values[0] - BASE_LEVEL };
  }

  private withVerdict(rows: Rows, row: number, score: number, step: number): number {
    return this.verdict ? SHARE_IN_VERDICT * score + this.verdict(rowAt(rows, row), 1, step)[0] : score;
  }

  /** Ranks the shortlist and `targets`. Adding `shift` makes the scores comparable with other queries'. */
  private judge(source: number, step: number, targets: number[]): { scores: Float32Array; shift: number } {
    const { evidence } = this;
    evidence.gather(source, step);
    const shortlisted = evidence.candidates.count;
    for (const target of targets) evidence.add(target);
    const scores = this.rank(evidence, evidence.candidates.count, step);
    if (shortlisted === 0) return { scores, shift: UNLISTED_SCORE };
    const leader = leaderOf(scores.subarray(0, shortlisted));
    const [level] = this.level(levelRow(evidence, leader), 1, step);
    return { scores, shift: BASE_LEVEL + level - scores[leader.row] };
  }
}

/** The share of the orders of `PARTS` in which just this subset comes before a given part. */
function shapleyWeight(subset: number): number {
  const factorial = (count: number): number => (count < 2 ? 1 : count * factorial(count - 1));
  const size = PARTS.filter((_, bit) => (subset >> bit) & 1).length;
  return (factorial(size) * factorial(PARTS.length - 1 - size)) / factorial(PARTS.length);
}
