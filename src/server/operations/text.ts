import { z } from 'zod';
import type { Analyzer } from '../../diversity/analyzer.ts';
import type { DiversityOptions } from '../../diversity/options.ts';
import type { ExtractorOptions } from '../../io/load-extractor.ts';
import { FactObject, rowsOf } from '../inputs.ts';
import { publicOperation } from '../operation.ts';
import { newExtractor, SENSE_METHODS, sharedAnalyzer, sharedExtractor } from '../tools.ts';

const ROUNDED_ID = 'a number this large would come back rounded. Send it as a string';

const Id = z
  .union([z.string(), z.number().refine((id) => Math.abs(id) <= Number.MAX_SAFE_INTEGER, ROUNDED_ID)])
  .describe('The text’s own, else its place in the request, from 0.');

const textFields = {
  text: z.string().optional().describe('One text. Give this or `texts`.'),
  id: Id.optional().describe('Returned with the result for `text`.'),
  texts: z
    .array(
      z.union(
        [z.string(), z.object({ id: Id.optional(), text: z.string() })],
        'expected a text or {"id", "text"}',
      ),
    )
    .optional()
    .describe('A batch. Results keep its order.'),
};

type Texts = z.output<z.ZodObject<typeof textFields>>;

const hasOneForm = ({ text, texts }: Texts): boolean => (text === undefined) !== (texts === undefined);
const ONE_FORM = 'give either "text" or, for a batch, "texts"';

function documentsOf({
  text = '',
  id,
  texts = [{ id, text }],
}: Texts): { id: string | number; text: string }[] {
  return texts.map((each, place) =>
    typeof each === 'string' ? { id: place, text: each } : { id: each.id ?? place, text: each.text },
  );
}

/** The rows of all the texts, each under its text's id. */
function rowsFrom<Row>(
  input: Texts,
  rowsOfText: (text: string) => readonly Row[],
): { rows: (Row & { id: string | number })[] } {
  return {
    rows: documentsOf(input).flatMap(({ id, text }) => rowsOfText(text).map((row) => ({ id, ...row }))),
  };
}

export const FixedSenses = z.record(z.string(), z.string());

const Senses = z
  .union(
    [z.enum(SENSE_METHODS), FixedSenses],
    'expected "first", "context", "speech" or {"lemma": "concept id"}',
  )
  .optional()
  .describe(
    '`first` (the default) as in the paper, `context` to choose by the words around, `speech` for transcripts, or by lemma a concept id or a noun of the wanted meaning.',
  );

const nounFields = {
  ...textFields,
  lemmas: z.boolean().optional().describe('The text is noun lemmas between spaces, and is not tagged.'),
  ignore: z.array(z.string()).optional().describe('Lemmas to leave out.'),
  compounds: z.boolean().optional().describe('Whether `salt marsh` is one noun, as it is by default.'),
  senses: Senses,
};

const scoringFields = {
  ...nounFields,
  window: z.int().min(1).optional().describe('Nouns to a window. By default 25.'),
};

type Scoring = Omit<DiversityOptions, 'senses'> & { senses?: z.output<typeof Senses> };

/** A method of choosing senses belongs to the analyzer, and a table of them to the options. */
async function scoringOf(input: Scoring): Promise<{ analyzer: Analyzer; options: DiversityOptions }> {
  const { lemmas, ignore, compounds, window, explain, senses } = input;
  const [method, table] = typeof senses === 'object' ? [undefined, senses] : [senses, undefined];
  return {
    analyzer: await sharedAnalyzer(method),
    options: { lemmas, ignore, compounds, window, explain, senses: table },
  };
}

const measure = (description: string): z.ZodNullable<z.ZodNumber> =>
  z.number().nullable().describe(description);
const Offset = z.int();

const Measures = z.object({
  diversity: measure('Entropy, in bits, of the concepts that the nouns cover.'),
  normalized: measure('diversity over its greatest possible value.'),
  windowed: measure('Mean diversity of consecutive windows of nouns.'),
  generality: measure('Mean log2 of the concepts that a noun covers. It does not depend on length.'),
  band: z.enum(['low', 'mid', 'high']).nullable().describe('Of windowed.'),
  nouns: z.int().describe('Nouns counted.'),
  concepts: z.int().describe('Distinct concepts reached.'),
  coverage: measure('Share of the nouns found that WordNet knows.'),
  dominantNoun: z.string().nullable().describe('The noun with the most mass.'),
  dominantShare: measure('Its share of the mass.'),
  reason: z.string().nullable().describe('Why the measures are null, if they are.'),
});

const senseFields = {
  lemma: z.string(),
  concept: z.string().nullable().describe('Such as 02084071-n; null if WordNet lacks the noun.'),
  gloss: z.string().nullable(),
  poolSize: z.int().nullable().describe('The concepts that the noun covers.'),
};

const Score = Measures.extend({
  id: Id,
  paragraph: z.int().optional().describe('Its number in the text, from 1.'),
  sentence: z.int().optional(),
  start: Offset.optional().describe('Of the paragraph or sentence.'),
  end: Offset.optional(),
  explanation: z
    .object({
      nouns: z.array(z.object({ ...senseFields, count: z.int(), share: z.number() })),
      withoutDominant: measure('diversity without the dominant noun.'),
      unknown: z.array(z.string()).describe('Nouns that WordNet lacks.'),
    })
    .optional(),
}).meta({ id: 'Score' });

const SENTENCE = 'A heron stood in the creek, watching for eels and other small animals.';

export const diversity = publicOperation({
  path: '/api/diversity',
  summary: 'Measure how general or detailed a text is',
  description:
    'One `text` gives one score. A batch, or `by` paragraph or sentence, gives `rows`. A text with no countable noun is no error: it has null measures and a `reason`.',
  request: z
    .strictObject({
      ...scoringFields,
      by: z
        .enum(['document', 'paragraph', 'sentence'])
        .optional()
        .describe('What gets a score. By default document.'),
      explain: z.boolean().optional().describe('Adds each noun’s sense and share of the mass.'),
    })
    .refine(hasOneForm, ONE_FORM),
  response: z.union([Score, rowsOf(Score)]),
  examples: {
    text: { text: SENTENCE },
    batch: { texts: [SENTENCE, { id: 'second', text: 'Living things change.' }], explain: true },
  },
  lane: 'loop',
  async run(input) {
    const { by = 'document' } = input;
    const { analyzer, options } = await scoringOf(input);
    if (by !== 'document')
      return rowsFrom(input, (text) =>
        Array.from(analyzer.diversityBy(text, by, options), (passage, index) => ({
          [by]: index + 1,
          ...passage,
        })),
      );
    if (input.text !== undefined) return { id: input.id ?? 0, ...analyzer.diversity(input.text, options) };
    return rowsFrom(input, (text) => [analyzer.diversity(text, options)]);
  },
});

export const nouns = publicOperation({
  path: '/api/nouns',
  summary: 'List a text’s common nouns with their senses',
  description: 'A row for each common noun, in the order of the text.',
  request: z.strictObject(nounFields).refine(hasOneForm, ONE_FORM),
  response: rowsOf(z.object({ id: Id, start: Offset, end: Offset, text: z.string(), ...senseFields })),
  examples: { text: { text: SENTENCE } },
  lane: 'loop',
  async run(input) {
    const { analyzer, options } = await scoringOf(input);
    return rowsFrom(input, (text) => analyzer.nouns(text, options));
  },
});

export const timeline = publicOperation({
  path: '/api/timeline',
  summary: 'Follow a text’s score noun by noun',
  description:
    'A row for each counted noun, with the diversity so far and that of the window which ends there.',
  request: z.strictObject(scoringFields).refine(hasOneForm, ONE_FORM),
  response: rowsOf(
    z.object({
      id: Id,
      word: z.int().describe('The noun’s place among the words, from 1.'),
      noun: z.string(),
      cumulative: z.number(),
      windowed: z.number(),
      start: Offset,
      end: Offset,
    }),
  ),
  examples: { text: { text: SENTENCE, window: 2 } },
  lane: 'loop',
  async run(input) {
    const { analyzer, options } = await scoringOf(input);
    return rowsFrom(input, (text) => analyzer.timeline(text, options));
  },
});

const needsOwnExtractor = ({ aliases, types }: ExtractorOptions): boolean => Boolean(aliases || types);

export const extract = publicOperation({
  path: '/api/extract',
  summary: 'Take the facts that a text asserts',
  description:
    'The rows can be sent as they are as another route’s `graph`, whose explanations then quote the sentences.',
  request: z
    .strictObject({
      ...textFields,
      open: z.boolean().optional().describe('Every clause, in the words of the text.'),
      aliases: z
        .record(z.string(), z.string())
        .optional()
        .describe('The name to use for each alias, of entities and relations alike.'),
      types: z.boolean().optional().describe('Adds type_of facts for common nouns, from WordNet.'),
    })
    .refine(hasOneForm, ONE_FORM),
  response: rowsOf(
    FactObject.extend({
      id: Id,
      object: z.string(),
      confidence: z.number(),
      sentence: z.string(),
      start: Offset,
      end: Offset,
    }),
  ),
  examples: { text: { text: 'Dimitar is married to Daniela. She lives in Ravda.' } },
  lane: 'quick',
  isHeavy: needsOwnExtractor,
  async run(input) {
    const { aliases, types } = input;
    const extractor = await (needsOwnExtractor(input) ? newExtractor({ aliases, types }) : sharedExtractor());
    return rowsFrom(input, (text) => extractor.extract(text, { open: input.open }));
  },
});
