import { text as joined } from 'node:stream/consumers';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { unknownName } from '../../core/nearest.ts';
import type { Fact, Graph } from '../../graph/graph.ts';
import { check } from '../../inference/completion/check.ts';
import { complete } from '../../inference/completion/complete.ts';
import { learn } from '../../inference/learning/learn.ts';
import { predict, SOUGHT } from '../../inference/prediction/predict.ts';
import { needsEscape } from '../../io/graphs/escapes.ts';
import { formatFacts, GRAPH_OUTPUT_FORMATS } from '../../io/graphs/write.ts';
import { formatRows, inBatches } from '../../io/rows.ts';
import { ruleDescriber } from '../../rules/describe.ts';
import { SERVED_MODEL } from '../ids.ts';
import { FactObject, sourceOf, Upload } from '../inputs.ts';
import { SERVER_LIMITS } from '../limits.ts';
import { pageOperation } from '../operation.ts';
import { LONGEST_QUESTION, readQuestion, suggestQuestions } from '../question.ts';
import { neighbourhood } from './neighbourhood.ts';
import { openGraph } from './open-graph.ts';

type Proposal = Fact & { readonly probability: number };

export interface Reply {
  /** If the question was only an entity's name. */
  readonly entity?: string;
  readonly answers?: readonly Proposal[];
  /** The answers that the graph already holds. */
  readonly known?: readonly string[];
}

const LISTED_RULES = 10_000;
const LISTED_KNOWN = 12;
const Question = z.string().max(LONGEST_QUESTION);

export const open = pageOperation({
  path: '/api/workbench/open',
  request: z.strictObject({ files: z.array(Upload).optional() }),
  lane: 'heavy',
  run: async ({ files }, workspace) =>
    workspace.keepGraph(files ? await openGraph(files.map(sourceOf)) : workspace.model().graph),
});

export const infer = pageOperation({
  path: '/api/workbench/infer',
  request: z.strictObject({ graph: z.string(), judge: z.enum(['rules', 'learned', 'served']) }),
  lane: 'job',
  async run(input, workspace) {
    const graph = workspace.storedGraph(input.graph);
    // Learning that is stopped before it starts gives a model of the short rules alone.
    const signal = input.judge === 'rules' ? AbortSignal.abort() : undefined;
    const model =
      input.judge === 'served' ? workspace.model() : await learn(graph, { ...workspace.run, signal });
    const { kept } = await complete(model.graph, { model, threshold: 0, ...workspace.run });
    const inferred: Proposal[] = [];
    for (const fact of kept.facts()) if (inferred.push(fact) === SERVER_LIMITS.listedRows) break;
    const ruleCount = model.rules.heads.length;
    const describe = ruleDescriber(model.rules, model.graph);
    return {
      model: input.judge === 'served' ? SERVED_MODEL : workspace.keepModel(model).id,
      basis: model.summary.basis,
      rules: Array.from({ length: Math.min(ruleCount, LISTED_RULES) }, (_, rule) => describe(rule)),
      ruleCount,
      inferred,
      inferredCount: kept.length,
    };
  },
});

export const neighbours = pageOperation({
  path: '/api/workbench/neighbourhood',
  request: z.strictObject({ graph: z.string(), around: z.array(z.string()).max(100) }),
  lane: 'quick',
  async run(input, workspace) {
    const graph = workspace.storedGraph(input.graph);
    const { facts, whole } = neighbourhood(graph, input.around);
    return { facts: facts.map((fact) => ({ ...fact, sources: graph.quotesOf(fact).slice(0, 3) })), whole };
  },
});

function knownAnswers(graph: Graph, query: Fact, sought: keyof Fact): string[] {
  const known: string[] = [];
  for (const name of (sought === 'relation' ? graph.relations : graph.entities).all) {
    if (graph.has({ ...query, [sought]: name }) && known.push(name) === LISTED_KNOWN) break;
  }
  return known;
}

export const ask = pageOperation({
  path: '/api/workbench/ask',
  request: z.strictObject({ graph: z.string(), model: z.string().optional(), question: Question }),
  lane: 'quick',
  async run(input, workspace): Promise<Reply> {
    const graph = workspace.storedGraph(input.graph);
    if (graph.entities.id(input.question) >= 0) return { entity: input.question };
    if (!/\s/.test(input.question))
      throw new InputError(unknownName('entity', input.question, graph.entities.all));
    const query = readQuestion(input.question, graph);
    if (input.model === undefined)
      throw new InputError('The answer will come once the rules have been applied.');
    const model = workspace.model(input.model);
    const sought = (['subject', 'relation', 'object'] as const).find((part) => query[part] === SOUGHT);
    if (sought) {
      const answers = predict(model, query).filter(({ probability }) => probability > 0);
      return { answers, known: knownAnswers(graph, query, sought) };
    }
    const [{ probability, error }] = await check(model, [query]);
    if (probability === null) throw new InputError(error ?? 'This fact cannot be judged.');
    return { answers: [{ ...query, probability }] };
  },
});

export const suggest = pageOperation({
  path: '/api/workbench/suggest',
  request: z.strictObject({ graph: z.string(), typed: Question }),
  lane: 'quick',
  run: async ({ graph, typed }, workspace) => ({
    suggestions: suggestQuestions(typed, workspace.storedGraph(graph)),
  }),
});

export const exportFacts = pageOperation({
  path: '/api/workbench/export',
  request: z.strictObject({
    facts: z.array(FactObject.extend({ probability: z.number() })),
    format: z.enum([...GRAPH_OUTPUT_FORMATS, 'jsonl']),
  }),
  lane: 'quick',
  async run({ facts, format }) {
    // A download is likely to be opened in a spreadsheet, and TSV has no way to disarm a formula.
    const unsafe =
      format === 'tsv' &&
      facts.find(({ subject, relation, object }) => needsEscape([subject, relation, object], 'csv'));
    if (unsafe) {
      const names = [unsafe.subject, unsafe.relation, unsafe.object].join(' ');
      throw new InputError(
        `As TSV, a spreadsheet could misread or run “${names}”. Export CSV, which guards it.`,
      );
    }
    const batches = inBatches(facts);
    return {
      text: await joined(format === 'jsonl' ? formatRows(batches, format) : formatFacts(batches, format)),
    };
  },
});
