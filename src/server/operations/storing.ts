import { z } from 'zod';
import { learn as learnModel } from '../../inference/learning/learn.ts';
import { METHODS } from '../../inference/model/model.ts';
import { PARTS } from '../../inference/model/scorer.ts';
import { Facts, Features, GraphInput, MissingRate, RuleText, rulesIn, Seed } from '../inputs.ts';
import { publicOperation } from '../operation.ts';
import { COUPLES, COUPLES_AS_TSV } from './examples.ts';

const sizeFields = { facts: z.int(), entities: z.int(), relations: z.int() };

export const StoredItem = z.object({ id: z.string(), ...sizeFields });

export const Learned = z.looseObject({
  model: z.string().describe('Its id, for the `model` of other routes.'),
  ...sizeFields,
  rules: z.int(),
  basis: z.string(),
  heldOut: z
    .unknown()
    .describe('MRR and hits on facts that were hidden from it; null if there were too few.'),
  notes: z.array(z.string()),
});

export const storeGraph = publicOperation({
  path: '/api/graphs',
  summary: 'Store a graph',
  description: 'Its id then stands for it as the `graph` of any route.',
  request: z.strictObject({ graph: GraphInput }),
  response: StoredItem,
  examples: {
    facts: { graph: COUPLES },
    file: {
      graph: {
        name: 'people.csv',
        text: 'who,year,link,whom\nIvan,1998,married_to,Maria\n',
        columns: ['who', 'link', 'whom'],
      },
    },
  },
  lane: 'quick',
  // Compressed, a few bytes can hold a large graph.
  isHeavy: ({ graph }) => typeof graph === 'object' && 'base64' in graph,
  run: async ({ graph }, workspace) => workspace.keepGraph(await workspace.graph(graph)),
});

export const learn = publicOperation({
  path: '/api/learn',
  summary: 'Start learning a model',
  description:
    'Answers at once with a job. GET /api/jobs/{id} gives its progress and, once it is `done`, the model’s id as `result.model`. DELETE cancels it.',
  request: z.strictObject({
    graph: GraphInput,
    valid: Facts.optional().describe('True facts that are not in the graph, to measure the model on.'),
    negatives: Facts.optional().describe('False facts, to calibrate /api/check on.'),
    features: Features,
    rules: RuleText,
    method: z.enum(METHODS).optional(),
    without: z.array(z.enum(PARTS)).optional().describe('Kinds of evidence to leave out.'),
    with: z
      .array(z.enum(PARTS))
      .optional()
      .describe('Kinds to add: the default method leaves out the network.'),
    budget: z.number().positive().optional().describe('Seconds, after which the best model so far is kept.'),
    missingRate: MissingRate,
    seed: Seed,
  }),
  response: Learned,
  examples: { facts: { graph: COUPLES }, fileText: { graph: COUPLES_AS_TSV, budget: 60 } },
  lane: 'job',
  async run({ graph, rules, ...options }, workspace) {
    const model = await learnModel(await workspace.graph(graph), {
      ...options,
      rules: await rulesIn(rules),
      ...workspace.run,
    });
    return { model: workspace.keepModel(model).id, ...model.summary };
  },
});
