import { z } from 'zod';
import { LimitError, UsageError } from '../../core/errors.ts';
import type { Graph } from '../../graph/graph.ts';
import { check as checkFacts } from '../../inference/completion/check.ts';
import { complete as completeGraph } from '../../inference/completion/complete.ts';
import { learn } from '../../inference/learning/learn.ts';
import type { Model } from '../../inference/model/model.ts';
import { predict as predictAnswers } from '../../inference/prediction/predict.ts';
import { ruleDescriber } from '../../rules/describe.ts';
import { whyNoRules } from '../../rules/diagnose.ts';
import { mineRuleSet } from '../../rules/mine.ts';
import { BINDINGS } from '../../rules/rule.ts';
import {
  Facts,
  Features,
  GivenFact,
  GraphInput,
  MissingRate,
  ModelId,
  RuleText,
  rowsOf,
  rulesIn,
  Seed,
  share,
} from '../inputs.ts';
import { SERVER_LIMITS } from '../limits.ts';
import { publicOperation } from '../operation.ts';
import { LONGEST_QUESTION, readQuestion } from '../question.ts';
import type { Workspace } from '../workspace.ts';
import { COUPLES, COUPLES_AS_TSV } from './examples.ts';
import { InferredFact, Prediction, Rule, Verdict } from './rows.ts';

const Limit = z
  .int()
  .min(0)
  .max(SERVER_LIMITS.listedRows)
  .default(SERVER_LIMITS.listedRows)
  .describe('The most rows to return, the best first.');

const Notes = z.array(z.string()).describe('What the command would say beside its rows.');
const Threshold = share('A fact is kept from this probability on. By default 0.5.');
/** How many of the pruned facts stand in for an empty result. */
const CONSOLATION = 10;
/** More queries or facts than this would hold up a thread that is kept for quick work. */
const QUICK_BATCH = 20;

const modelFields = {
  model: ModelId,
  graph: GraphInput.optional(),
  features: Features,
};

type ModelInput = z.output<z.ZodObject<typeof modelFields>>;

const MODEL_CHOICE =
  'It uses `model`, or else the model of `semlens serve --model`, on `graph` or else on the graph that the model learned from. With no model at all it first learns one from `graph`; to ask more than once, use /api/learn.';

/** The model that a request means, if there is one, and the graph that it gave. */
async function resolve(input: ModelInput, workspace: Workspace): Promise<{ model?: Model; graph: Graph }> {
  const model =
    input.model !== undefined || workspace.hasServedModel ? workspace.model(input.model) : undefined;
  const graph = input.graph === undefined ? model?.graph : await workspace.graph(input.graph);
  if (graph) return { model, graph };
  throw new UsageError('give "model" or "graph", or start the server with --model.');
}

async function resolveOrLearn(
  input: ModelInput,
  workspace: Workspace,
): Promise<{ model: Model; graph: Graph }> {
  const { model, graph } = await resolve(input, workspace);
  return { model: model ?? (await learn(graph, { features: input.features, ...workspace.run })), graph };
}

const mustLearn = ({ model }: ModelInput, workspace: Workspace): boolean =>
  model === undefined && !workspace.hasServedModel;

export const rules = publicOperation({
  path: '/api/rules',
  summary: 'Mine the rules of a graph',
  description: 'Every closed-path rule that passes the floors, the most confident first.',
  request: z.strictObject({
    graph: GraphInput,
    maxLength: z.int().min(1).optional().describe('The most atoms in a body. By default 3.'),
    minSupport: z.int().min(1).optional().describe('By default 2.'),
    minConfidence: share('By default 0.05.'),
    minPcaConfidence: share('By default 0.'),
    minHeadCoverage: share('By default 0.'),
    bindings: z
      .enum(BINDINGS)
      .optional()
      .describe('Whether variables must differ (the default) or may coincide.'),
    seed: Seed,
    limit: Limit,
  }),
  response: rowsOf(Rule).extend({ total: z.int().describe('The rules found.'), notes: Notes }),
  examples: {
    facts: { graph: COUPLES },
    fileText: { graph: COUPLES_AS_TSV, maxLength: 2, minConfidence: 0.5 },
  },
  lane: 'heavy',
  async run({ graph: given, limit, ...options }, workspace) {
    const graph = await workspace.graph(given);
    const set = await mineRuleSet(graph.adjacency, { ...options, ...workspace.run });
    const total = set.heads.length;
    const describe = ruleDescriber(set, graph);
    return {
      rows: Array.from({ length: Math.min(limit, total) }, (_, rule) => describe(rule)),
      total,
      notes: total === 0 ? [await whyNoRules(graph.adjacency, options)] : [],
    };
  },
});

export const complete = publicOperation({
  path: '/api/complete',
  summary: 'Infer new facts, with their reasons',
  description: `Rules propose facts, a model judges them, and the threshold prunes. \`rows\` are those kept, the likeliest first. ${MODEL_CHOICE}`,
  request: z.strictObject({
    ...modelFields,
    rules: RuleText,
    threshold: Threshold,
    missingRate: MissingRate,
    learn: z
      .boolean()
      .optional()
      .describe('False uses no model: a fact’s probability is its best rule’s confidence.'),
    perSubject: z.int().min(1).optional().describe('The most conclusions for one subject and relation.'),
    includePruned: z.boolean().optional().describe('Also list the pruned facts.'),
    seed: Seed,
    limit: Limit,
  }),
  response: rowsOf(InferredFact).extend({
    kept: z.int().describe('How many facts reach the threshold.'),
    pruned: z.int().describe('How many do not.'),
    prunedRows: z
      .array(InferredFact)
      .describe(`With includePruned; else the best ${CONSOLATION}, if none was kept.`),
    notes: Notes,
  }),
  examples: {
    facts: { graph: COUPLES },
    ownRule: {
      graph: 'Dimitar\tmarried_to\tDaniela\nDaniela\tlives_in\tRavda\n',
      rules: '0.9 lives_in(X, Y) <= married_to(X, A), lives_in(A, Y)',
    },
  },
  lane: 'heavy',
  async run(input, workspace) {
    const { features, threshold, missingRate, perSubject, learn, seed, limit } = input;
    const { model, graph } = await resolve(input, workspace);
    const { kept, pruned, notes } = await completeGraph(graph, {
      model: learn === false ? undefined : model,
      rules: await rulesIn(input.rules),
      features,
      threshold,
      missingRate,
      perSubject,
      learn,
      seed,
      ...workspace.run,
    });
    const unasked = kept.length === 0 ? Math.min(limit, CONSOLATION) : 0;
    const prunedRows = pruned.slice(0, input.includePruned ? limit : unasked);
    return { rows: kept.slice(0, limit), kept: kept.length, pruned: pruned.length, prunedRows, notes };
  },
});

const Query = z.union(
  [z.string().max(LONGEST_QUESTION), GivenFact],
  'expected a line such as "Dimitar lives_in ?", or a fact with ? for one name',
);

export const predict = publicOperation({
  path: '/api/predict',
  summary: 'Answer a query such as Dimitar lives_in ?',
  description: `A query has \`?\` for its subject, its relation or its object. Answers come best first, without the facts that are known. ${MODEL_CHOICE}`,
  request: z
    .strictObject({
      query: Query.optional().describe('Give this or `queries`.'),
      queries: z.array(Query).optional(),
      top: z.int().min(1).optional().describe('The most answers to a query. By default 10.'),
      ...modelFields,
    })
    .refine(
      ({ query, queries }) => (query === undefined) !== (queries === undefined),
      'give either "query" or "queries"',
    ),
  response: rowsOf(Prediction),
  examples: {
    query: { graph: COUPLES, query: { subject: 'Dimitar', relation: 'lives_in', object: '?' }, top: 3 },
    lines: { graph: COUPLES_AS_TSV, queries: ['Dimitar lives_in ?', 'Dimitar ? Ravda'], top: 1 },
  },
  lane: 'quick',
  isHeavy: (input, workspace) => mustLearn(input, workspace) || (input.queries?.length ?? 0) > QUICK_BATCH,
  async run(input, workspace) {
    const { features, top, queries = [input.query ?? ''] } = input;
    const { model, graph } = await resolveOrLearn(input, workspace);
    const rows: z.output<typeof Prediction>[] = [];
    for (const [query, asked] of queries.entries()) {
      try {
        const fact = typeof asked === 'string' ? readQuestion(asked, graph) : asked;
        for (const answer of predictAnswers(model, fact, { graph, features, top }))
          rows.push({ query, ...answer });
      } catch (error) {
        if (input.queries && error instanceof Error) error.message = `queries[${query}]: ${error.message}`;
        throw error;
      }
      if (rows.length > SERVER_LIMITS.listedRows) {
        throw new LimitError(
          `that is over the limit of ${SERVER_LIMITS.listedRows} answers. Lower \`top\`, or send fewer queries.`,
        );
      }
    }
    return { rows };
  },
});

export const check = publicOperation({
  path: '/api/check',
  summary: 'Judge given facts',
  description: `A row for each fact, in order: known, kept or pruned. ${MODEL_CHOICE}`,
  request: z.strictObject({
    facts: Facts.max(SERVER_LIMITS.listedRows).describe('The facts to judge.'),
    threshold: Threshold,
    explain: z.boolean().optional().describe('Adds the rules and facts, and where the score came from.'),
    ...modelFields,
  }),
  response: rowsOf(Verdict),
  examples: {
    facts: {
      graph: COUPLES,
      facts: [{ subject: 'Dimitar', relation: 'lives_in', object: 'Ravda' }],
      explain: true,
    },
  },
  lane: 'quick',
  isHeavy: (input, workspace) => mustLearn(input, workspace) || input.facts.length > QUICK_BATCH,
  async run(input, workspace) {
    const { facts, features, threshold, explain } = input;
    const { model, graph } = await resolveOrLearn(input, workspace);
    return { rows: await checkFacts(model, facts, { graph, features, threshold, explain }) };
  },
});
