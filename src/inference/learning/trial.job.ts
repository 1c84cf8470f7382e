import type { Job } from '../../core/executor.ts';
import { degreeOf, hasEdge } from '../../graph/adjacency.ts';
import { tripleOf } from '../../rules/ground.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { rankRun } from '../evaluation/ranks.ts';
import { Best } from '../evidence/best.ts';
import { Runs } from '../evidence/runs.ts';
import type { Examples } from '../log-odds-curve.ts';
import { openScorer, type ScorerSetup } from '../model/open-scorer.ts';
import type { Scorer } from '../model/scorer.ts';
import type { Candidates } from './candidates.ts';
import type { Fold } from './folds.ts';

/** A fold, and the scorer as it would be had the fold's hidden facts never been known. */
export interface Rehearsal {
  readonly fold: Fold;
  readonly setup: Omit<ScorerSetup, 'rules'>;
}

/** Some queries to try one rehearsal's scorer on. */
export interface TrialTask {
  readonly rehearsal: number;
  /** Runs of the hidden facts, whose answers are to be ranked. */
  readonly ranked: readonly number[];
  readonly proposed: readonly Candidates[];
  /** Runs of the visible facts, whose candidates are the scorer's own best answers. */
  readonly unproposed: readonly number[];
}

export interface TrialResult {
  readonly ranks: number[];
  readonly examples: Required<Examples>;
}

type Answers = Pick<Candidates, 'source' | 'step' | 'targets' | 'weight'>;

const UNPROPOSED_ANSWERS = 8;

class Trial {
  private readonly scorer: Scorer;
  private readonly visible: Runs;
  private readonly hidden: Runs;

  constructor({ fold, setup }: Rehearsal, rules: RuleSet) {
    this.scorer = openScorer({ ...setup, rules });
    this.visible = new Runs(fold.visible);
    this.hidden = new Runs(fold.hidden);
  }

  perform({ ranked, proposed, unproposed }: TrialTask): TrialResult {
    return {
      ranks: ranked.flatMap((run) => this.ranks(run)),
      examples: this.examples([...proposed, ...unproposed.map((run) => this.bestAnswers(run))]),
    };
  }

  /** An entity that lost all its facts to the fold could not have been asked about. */
  private ranks(run: number): number[] {
    const { scorer, visible, hidden } = this;
    const answers = hidden.targets(run);
    return rankRun(scorer, hidden, run, [visible]).filter(
      (_, at) => degreeOf(visible.adjacency, answers[at]) > 0,
    );
  }

  /** They are chosen blind to the hidden facts. */
  private bestAnswers(run: number): Answers {
    const { adjacency, owners, steps } = this.visible;
    const [source, step] = [owners[run], steps[run]];
    const scores = this.scorer.scoreAnswers(source, step);
    const best = new Best(UNPROPOSED_ANSWERS);
    for (let entity = 0; entity < scores.length; entity++) {
      if (scores[entity] > best.floor && !hasEdge(adjacency, source, step, entity))
        best.offer(entity, scores[entity]);
    }
    return { source, step, targets: best.items, weight: 1 };
  }

  private examples(queries: readonly Answers[]): Required<Examples> {
    const triples: number[] = [];
    const [labels, relations, weights]: number[][] = [[], [], []];
    for (const { source, step, targets, weight } of queries) {
      for (const target of targets) {
        const triple = tripleOf(source, step, target);
        triples.push(...triple);
        labels.push(Number(hasEdge(this.hidden.adjacency, source, step, target)));
        relations.push(triple[1]);
        weights.push(weight);
      }
    }
    return {
      scores: Array.from(this.scorer.scoreFacts(Int32Array.from(triples))),
      labels,
      relations,
      weights,
    };
  }
}

const job: Job<{ rehearsals: readonly Rehearsal[]; rules: RuleSet }, TrialTask, TrialResult> = {
  name: 'inference/learning/trial',
  prepare({ rehearsals, rules }) {
    // The tasks come rehearsal by rehearsal, so one scorer at a time is open.
    let open: { rehearsal: number; trial: Trial } | undefined;
    return (task) => {
      const { rehearsal } = task;
      if (open?.rehearsal !== rehearsal) open = { rehearsal, trial: new Trial(rehearsals[rehearsal], rules) };
      return open.trial.perform(task);
    };
  },
};

export default job;
