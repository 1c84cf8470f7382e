import { Random } from '../../src/core/random.ts';
import { Beam } from '../../src/language/beam.ts';
import { Labeller, ROOT, situationOf } from '../../src/language/labeller.ts';
import { score } from '../../src/language/linear-model.ts';
import {
  ACTION,
  BELOW,
  HEAD,
  LEFT_ARC,
  PREVIOUS,
  RIGHT_ARC,
  SCORE,
  START,
} from '../../src/language/parse-states.ts';
import type { ParserData } from '../../src/language/parser.ts';
import { PARTS_OF_SPEECH } from '../../src/language/sentence.ts';
import { describeState, STATE_FEATURES } from '../../src/language/state-features.ts';
import type { TaggedSentence } from '../../src/language/tagged-sentence.ts';
import { projective, transitionsOf } from './oracle.ts';
import { Perceptron } from './perceptron.ts';

const BEAM = { bits: 22, runs: 3, epochs: 9, margin: 50, width: 4 };
/** The beam's slack in use, in the units of the finished weights. In training it drops nothing early. */
const SLACK = 150;
const LABELLER = { bits: 20, runs: 3, epochs: 5, margin: 30 };

/** Words are numbered from 1, as in `TaggedSentence`. */
export interface Tree {
  /** The same words under the tags of different taggers. */
  readonly taggings: TaggedSentence[];
  readonly heads: Int32Array;
  readonly relations: string[];
}

/** Gives each wrong arc a bonus, so that the right tree has to win by a margin that grows with the mistakes. */
class TrainingBeam extends Beam {
  heads: Int32Array = new Int32Array(0);

  protected override offer(move: number, score: number): void {
    const { fields } = this.states;
    const action = move & 3;
    const top = fields[move - action + HEAD];
    const second = fields[fields[move - action + BELOW] + HEAD];
    const isWrong =
      action === LEFT_ARC ? this.heads[second] !== top : action === RIGHT_ARC && this.heads[top] !== second;
    super.offer(move, isWrong ? score + BEAM.margin : score);
  }
}

const features = new Int32Array(STATE_FEATURES);

const hasChoice = (fields: Int32Array, state: number): boolean => fields[state + BELOW] !== START;

/** The state that the right action leads to: the beam's own, or a new one beside it. */
function follow(
  learner: Perceptron,
  beam: Beam,
  sentence: TaggedSentence,
  from: number,
  action: number,
): number {
  const { fields } = beam.states;
  const kept = beam.hypotheses
    .subarray(0, beam.size)
    .find((state) => fields[state + PREVIOUS] === from && fields[state + ACTION] === action);
  if (kept !== undefined) return kept;
  let total = fields[from + SCORE];
  if (hasChoice(fields, from)) {
    describeState(sentence, fields, from, features);
    total += score(learner.weights, features, action);
  }
  return beam.states.apply(sentence, from, action, total);
}

/** Max-violation update (Huang, Fayong and Guo, 2012): correct the prefix on which the beam is most wrong. */
function learnTransitions(
  learner: Perceptron,
  beam: Beam,
  sentence: TaggedSentence,
  actions: number[],
): void {
  const { fields } = beam.states;
  let right = START;
  let worst = { violation: 0, right: START, wrong: START };
  beam.start();
  for (const action of actions) {
    beam.advance(sentence);
    right = follow(learner, beam, sentence, right, action);
    const wrong = beam.hypotheses[0];
    const violation = fields[wrong + SCORE] - fields[right + SCORE];
    if (wrong !== right && violation >= worst.violation) worst = { violation, right, wrong };
  }
  const stepBack = (state: number, change: number): number => {
    const from = fields[state + PREVIOUS];
    if (hasChoice(fields, from)) {
      describeState(sentence, fields, from, features);
      learner.update(features, fields[state + ACTION], change);
    }
    return from;
  };
  for (let { right, wrong } = worst; right !== wrong; wrong = stepBack(wrong, -1)) right = stepBack(right, 1);
  learner.nextExample();
}

export function learnBeam(trees: Tree[], seed: number): ParserData['beam'] {
  const learner = new Perceptron(BEAM.bits);
  const beam = new TrainingBeam(learner.weights, BEAM.width, Infinity);
  const random = new Random(seed);
  const examples = trees.map(({ taggings, heads }) => ({
    taggings,
    heads: projective(heads),
  }));
  const weights = learner.train(BEAM, () => {
    for (const { taggings, heads } of random.shuffle(examples)) {
      beam.heads = heads;
      learnTransitions(learner, beam, taggings[random.below(taggings.length)], transitionsOf(heads));
    }
  });
  return { weights, width: BEAM.width, slack: SLACK };
}

function byFrequency<Item>(items: Item[], floor = 1): Item[] {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count >= floor)
    .sort((one, other) => other[1] - one[1])
    .map(([item]) => item);
}

export function learnLabeller(trees: Tree[], seed: number): Pick<ParserData, 'labeller' | 'relations'> {
  const relations = [...new Set(['root', ...byFrequency(trees.flatMap((tree) => tree.relations.slice(1)))])];
  const seen = Array.from({ length: 2 * (PARTS_OF_SPEECH.length + 1) }, (): number[] => []);
  for (const { taggings, heads, relations: names } of trees) {
    for (let word = 1; word < heads.length; word++) {
      const relation = relations.indexOf(names[word]);
      if (relation !== ROOT) seen[situationOf(taggings[0], heads, word)].push(relation);
    }
  }
  const choices = seen.map((found) =>
    found.length === 0 ? [relations.indexOf('dep')] : byFrequency(found, found.length / 1000),
  );
  const learner = new Perceptron(LABELLER.bits);
  const labeller = new Labeller(learner.weights, choices);
  const random = new Random(seed);
  const weights = learner.train(LABELLER, () => {
    for (const { taggings, heads, relations: names } of random.shuffle([...trees])) {
      const sentence = taggings[random.below(taggings.length)];
      labeller.label(sentence, heads, (word) => {
        const right = relations.indexOf(names[word]);
        const options = choices[situationOf(sentence, heads, word)];
        if (!options.includes(right)) return;
        const scores = options.map(
          (relation) =>
            score(learner.weights, labeller.features, relation) + (relation === right ? 0 : LABELLER.margin),
        );
        const rival = options[scores.indexOf(Math.max(...scores))];
        if (rival === right) return;
        learner.update(labeller.features, right, 1);
        learner.update(labeller.features, rival, -1);
      });
      learner.nextExample();
    }
  });
  return { labeller: { weights, choices }, relations };
}
