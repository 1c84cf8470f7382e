// Fits weights/confidence.bin on two thirds of CaRB's development sentences. Run it on a built tree
// after any change to the parser or the clause analysis: npx tsx tools/train-confidence.ts
import { writeFileSync } from 'node:fs';
import { harmonicMean, matchGreedily, overlap, readCarb } from '../checks/carb.ts';
import { Random } from '../src/core/random.ts';
import {
  clauseTraits,
  confidenceOf,
  packConfidence,
  statementTraits,
  type Weights,
} from '../src/extraction/confidence.ts';
import { statementsOf, wordingOf } from '../src/extraction/open/statements.ts';
import { repairedTree } from '../src/extraction/repair/repair.ts';
import { clausesOf } from '../src/extraction/syntax/clauses.ts';
import { loadLanguage } from '../src/io/load-extractor.ts';

const SEED = 1;
const EPOCHS = 200;
const RATE = 0.05;
const DECAY = 0.01;

interface Example {
  readonly traits: readonly string[];
  /** From 0 to 1. */
  readonly target: number;
}

/** Logistic regression on soft targets, by stochastic gradient descent with a falling rate. */
function fit(examples: Example[]): Weights {
  const random = new Random(SEED);
  const weights: Record<string, number> = {};
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = RATE * (1 - epoch / EPOCHS);
    for (const { traits, target } of random.shuffle(examples)) {
      const error = target - confidenceOf(traits, weights);
      for (const trait of traits) weights[trait] = (weights[trait] ?? 0) * (1 - rate * DECAY) + rate * error;
    }
  }
  return weights;
}

const { parser, lexicon } = loadLanguage();
const statementExamples: Example[] = [];
const clauseExamples: Example[] = [];
for (const { text, gold } of readCarb().tuning) {
  const statements = [...parser.parse(text)].flatMap((sentence) =>
    statementsOf(clausesOf(repairedTree(sentence, lexicon))),
  );
  const overlaps = statements.map((statement) => gold.map((label) => overlap(wordingOf(statement), label)));
  // The fullest reading of a clause has the first claim on a label.
  const order = overlaps.map((row, place) =>
    row.map((pair) => harmonicMean(pair) * (statements[place].extent === 'whole' ? 1 : 0.5)),
  );
  matchGreedily(order).forEach((target, place) => {
    statementExamples.push({ traits: statementTraits(statements[place]), target });
  });
  for (const clause of new Set(statements.map((statement) => statement.clause))) {
    const own = overlaps.filter((_, place) => statements[place].clause === clause).flat();
    clauseExamples.push({
      traits: clauseTraits(clause),
      target: Math.max(...own.map(({ precision }) => precision)),
    });
  }
}
writeFileSync(
  'weights/confidence.bin',
  packConfidence({ clause: fit(clauseExamples), statement: fit(statementExamples) }),
);
console.log(`Fitted on ${statementExamples.length} rows from ${clauseExamples.length} clauses.`);
