import { type Job, sharedArray } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import { type Adjacency, degreeOf } from '../../graph/adjacency.ts';
import { Evidence, type Grounds } from '../evidence/evidence.ts';
import { isDescribed } from '../evidence/features.ts';
import { NO_PATHS, type RecordedPaths, recordPaths } from '../evidence/path-records.ts';
import type { PathTree } from '../evidence/path-trees.ts';
import { Runs } from '../evidence/runs.ts';
import type { Rows } from '../perceptron/inputs.ts';
import { isReserved } from './folds.ts';

/** One query of a fold, with its candidates described: the shortlist, then answers and random entities. */
export interface Lesson extends Rows {
  readonly step: number;
  /** [candidates]: how many wrong answers each stands for; 0 marks a hidden answer. */
  readonly weights: Float32Array;
  readonly shortlisted: number;
  /** How many of the fold's queries this one stands for. */
  readonly weight: number;
  readonly reserved: boolean;
}

export interface Course {
  readonly grounds: Omit<Grounds, 'paths'>;
  readonly hidden: Adjacency;
  /** The fold's. */
  readonly turn: number;
  /** The share of the queries with a hidden answer that are taken. */
  readonly takenShare: number;
  /** How many queries without one are drawn for each visible edge. */
  readonly idleRate: number;
  readonly seeds: readonly number[];
}

export interface StepTask {
  /** A place among the courses. */
  readonly course: number;
  readonly step: number;
  /** Absent without rules. */
  readonly tree?: PathTree;
  /** Time is up: the rules get a brief trial, and no lesson is drawn. */
  readonly hurried: boolean;
}

export interface StepLessons extends Pick<StepTask, 'course' | 'step'> {
  readonly paths: RecordedPaths;
  /** How many columns need no embeddings. They come first. */
  readonly sureColumns: number;
  readonly answered: Lesson[];
  /** Queries that lack no answer. */
  readonly idle: Lesson[];
}

const RANDOM_CANDIDATES = 5;
const MOST_UNLISTED_ANSWERS = 50;
/** Added to each prior, so that absurd queries are drawn now and then too. */
const LEAST_PRIOR = 0.002;
const SHELF_FLOATS = 2 ** 21;

/** Keeps rows in large blocks of shared memory, so that they leave a worker without a copy. */
class Shelf {
  private free: Float32Array = new Float32Array();

  store(values: Float32Array): Float32Array {
    if (values.length > this.free.length)
      this.free = sharedArray(Float32Array, Math.max(SHELF_FLOATS, values.length));
    const stored = this.free.subarray(0, values.length);
    stored.set(values);
    // Shared memory is copied byte by byte unless it starts on a multiple of 8 bytes.
    this.free = this.free.subarray(values.length + (values.length % 2));
    return stored;
  }
}

class Teacher {
  private readonly course: Course;
  private readonly hidden: Runs;
  private readonly paths: RecordedPaths[] = [];
  private readonly evidence: Evidence;
  private readonly shelf: Shelf;

  constructor(course: Course, withRules: boolean, shelf: Shelf) {
    this.evidence = new Evidence({ ...course.grounds, paths: withRules ? this.paths : undefined });
    this.shelf = shelf;
    this.course = course;
    this.hidden = new Runs(course.hidden);
  }

  teach({ step, tree, hurried }: StepTask): Omit<StepLessons, 'course'> {
    const { course, hidden, evidence } = this;
    const paths = tree ? recordPaths(tree, step, evidence.runs, evidence.walk, hurried) : NO_PATHS;
    const sureColumns = evidence.columns.filter(({ part }) => part !== 'embeddings').length;
    if (hurried) return { step, paths, sureColumns, answered: [], idle: [] };
    const random = new Random(...course.seeds, step);
    this.paths[step] = paths;
    const answered: Lesson[] = [];
    for (const run of hidden.ofStep(step)) {
      const source = hidden.owners[run];
      const answers = hidden.targets(run).filter((answer) => this.isVisible(answer));
      if (answers.length === 0 || !this.isVisible(source) || random.next() >= course.takenShare) continue;
      answered.push(this.lesson(source, step, answers, 1 / course.takenShare, random));
    }
    const idle = this.drawIdle(step, random).map(({ source, weight }) =>
      this.lesson(source, step, new Int32Array(), weight, random),
    );
    return { step, paths, sureColumns, answered, idle };
  }

  /** An entity that lost all its facts would not be in a real graph at all, unless by its features. */
  private isVisible(entity: number): boolean {
    const { adjacency, described } = this.course.grounds;
    return (
      degreeOf(adjacency, entity) > 0 ||
      (described !== undefined && isDescribed(described.descriptions, entity))
    );
  }

  /** Draws the entities in proportion to how likely they look to lack an answer. */
  private drawIdle(step: number, random: Random): { source: number; weight: number }[] {
    const { runs, profiles } = this.evidence;
    const wanted = this.course.idleRate * runs.ofStep(step).length;
    // A rare step is drawn for only now and then, which spares a pass over the entities for each.
    const stepChance = Math.min(1, wanted);
    if (random.next() >= stepChance) return [];
    const prior = profiles.prior(step);
    const scale =
      Math.max(1, wanted) / prior.reduce((sum, value) => sum + Math.min(1, value) + LEAST_PRIOR, 0);
    const drawn: { source: number; weight: number }[] = [];
    for (let source = 0, due = random.next(); source < prior.length; source++) {
      const chance = Math.min(1, scale * (Math.min(1, prior[source]) + LEAST_PRIOR));
      due -= chance;
      if (due >= 0) continue;
      due++;
      if (this.isVisible(source) && this.hidden.find(source, step) < 0)
        drawn.push({ source, weight: 1 / (stepChance * chance) });
    }
    return drawn;
  }

  private lesson(source: number, step: number, answers: Int32Array, weight: number, random: Random): Lesson {
    const { evidence } = this;
    const { candidates, isKnown } = evidence;
    evidence.gather(source, step);
    const shortlisted = candidates.count;
    const answerRows = Array.from(answers, (answer) =>
      candidates.has(answer) || candidates.count < shortlisted + MOST_UNLISTED_ANSWERS
        ? evidence.add(answer)
        : -1,
    );
    const firstRandom = candidates.count;
    for (let draw = 0; answers.length > 0 && draw < RANDOM_CANDIDATES; draw++) {
      const entity = random.below(isKnown.length);
      if (isKnown[entity] === 0 && this.isVisible(entity) && !answers.includes(entity)) evidence.add(entity);
    }
    const weights = new Float32Array(candidates.count)
      .fill(1)
      .fill(isKnown.length / RANDOM_CANDIDATES, firstRandom);
    for (const row of answerRows) if (row >= 0) weights[row] = 0;
    const { width } = evidence;
    const values = this.shelf.store(evidence.values.subarray(0, candidates.count * width));
    return {
      values,
      width,
      step,
      weights,
      shortlisted,
      weight,
      reserved: isReserved(source, step, this.course.turn),
    };
  }
}

const job: Job<readonly Course[], StepTask, StepLessons> = {
  name: 'inference/learning/lessons',
  prepare(courses) {
    const shelf = new Shelf();
    // The tasks come course by course, so one teacher at a time is kept.
    let open: { course: number; teacher: Teacher } | undefined;
    return (task) => {
      const { course, tree } = task;
      if (open?.course !== course)
        open = { course, teacher: new Teacher(courses[course], tree !== undefined, shelf) };
      return { course, ...open.teacher.teach(task) };
    };
  },
};

export default job;
