import { setTimeout } from 'node:timers/promises';
import type * as Semlens from '../src/index.ts';
import { articles, benchFile, jsonLines, societyFacts } from './inputs.ts';

/** The built package, as users get it. */
const library: typeof Semlens = await import(new URL('../dist/index.js', import.meta.url).href);

/** One job through each interface. The library and the server have their input in memory; the command reads files. */
interface Case {
  readonly args: readonly string[];
  library(): unknown;
  http?(): unknown;
}

/** Cases by command. Each is made only if it is to be timed. */
export type Cases = Record<string, () => Case | Promise<Case>>;

async function call(url: string, body?: string): Promise<Response> {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(url, body === undefined ? {} : { method: 'POST', headers, body });
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  return response;
}

function request(url: string, input: object): () => Promise<unknown> {
  const body = JSON.stringify(input);
  return async () => (await call(url, body)).arrayBuffer();
}

export async function textCases(bytes: number, server: string): Promise<Cases> {
  const records = articles(bytes);
  const texts = records.map(({ text }) => text);
  const whole = texts.join('');
  const file = benchFile('articles.jsonl', jsonLines(records));
  const [analyzer, extractor] = await Promise.all([library.loadAnalyzer(), library.loadExtractor()]);
  const perText = (command: string, work: (text: string) => unknown) => (): Case => ({
    args: [command, file],
    library: () => texts.map(work),
    http: request(`${server}/api/${command}`, { texts }),
  });
  const observations = (): Semlens.Observation[] =>
    records.map(({ group, text }) => {
      const { generality, nouns } = analyzer.diversity(text);
      return { group, value: generality, length: nouns };
    });
  return {
    diversity: perText('diversity', (text) => analyzer.diversity(text)),
    nouns: perText('nouns', (text) => analyzer.nouns(text)),
    timeline: () => ({
      args: ['timeline', benchFile('whole.txt', whole)],
      library: () => analyzer.timeline(whole),
      http: request(`${server}/api/timeline`, { text: whole }),
    }),
    filter: () => ({
      args: ['filter', file, '--measure', 'generality', '--min', '3'],
      library: () => texts.filter((text) => Number(analyzer.diversity(text).generality) >= 3),
    }),
    compare: () => ({
      args: ['compare', file, '--group', 'group'],
      library: () => library.compareGroups(observations()),
    }),
    extract: perText('extract', (text) => extractor.extract(text)),
  };
}

/** Queries, facts to check and facts to evaluate on. */
const HELD_OUT = 20;

export async function graphCases(size: number, server: string): Promise<Cases> {
  const lines = societyFacts(size);
  const heldOutFile = benchFile('held-out.tsv', lines.splice(0, HELD_OUT).join(''));
  const text = lines.join('');
  const file = benchFile('society.tsv', text);
  const graph = await library.readGraph(file);
  const facts = (await library.readFacts(heldOutFile)).map(({ subject, relation, object }) => ({
    subject,
    relation,
    object,
  }));
  const queries = facts.map((fact) => ({ ...fact, object: '?' }));
  const modelFile = benchFile('society.model');
  const serverLearns = async (): Promise<string> => {
    let job = await (await call(`${server}/api/learn`, JSON.stringify({ graph: text }))).json();
    while (job.status !== 'done') {
      if (job.status === 'failed') throw new Error(JSON.stringify(job));
      await setTimeout(20);
      job = await (await call(`${server}/api/jobs/${job.id}`)).json();
    }
    return job.result.model;
  };

  // What `learn` made is used again by the commands that need a model.
  let model: Semlens.Model | undefined;
  let modelId: string | undefined;
  const withModel = (make: (model: Semlens.Model, id: string) => Case) => async (): Promise<Case> => {
    model ??= await library.learn(graph);
    modelId ??= await serverLearns();
    await library.saveModel(model, modelFile);
    return make(model, modelId);
  };
  return {
    inspect: () => ({ args: ['inspect', file], library: () => library.inspect(graph) }),
    rules: () => ({
      args: ['rules', file],
      library: () => library.mineRules(graph),
      http: request(`${server}/api/rules`, { graph: text }),
    }),
    learn: () => ({
      args: ['learn', file, '-o', modelFile],
      library: async () => {
        model = await library.learn(graph);
      },
      http: async () => {
        modelId = await serverLearns();
      },
    }),
    complete: withModel((model, id) => ({
      args: ['complete', file, '--model', modelFile],
      library: async () => [...(await library.complete(graph, { model })).kept],
      http: request(`${server}/api/complete`, { model: id }),
    })),
    predict: withModel((model, id) => ({
      args: [
        'predict',
        modelFile,
        '--queries',
        benchFile('queries.tsv', queries.map((query) => `${Object.values(query).join('\t')}\n`).join('')),
      ],
      library: () => queries.map((query) => library.predict(model, query)),
      http: request(`${server}/api/predict`, { model: id, queries }),
    })),
    check: withModel((model, id) => ({
      args: ['check', modelFile, heldOutFile, '--explain'],
      library: () => library.check(model, facts, { explain: true }),
      http: request(`${server}/api/check`, { model: id, facts, explain: true }),
    })),
    similar: withModel((model) => ({
      args: ['similar', modelFile, 'person1'],
      library: () => library.similar(model, 'person1'),
    })),
    evaluate: withModel((model) => ({
      args: ['evaluate', modelFile, heldOutFile],
      library: () => library.evaluate(model, facts),
    })),
  };
}
