import { z } from 'zod';
import { GRAPH_INPUT_FORMATS } from '../io/graphs/records.ts';
import { readRules } from '../io/graphs/rule-files.ts';
import { memorySource, type Source } from '../io/source.ts';
import type { Rule } from '../rules/rule.ts';

/** The pieces that several requests share. */

const name = z.string().min(1);

export const FactObject = z.object({ subject: name, relation: name, object: name });

/** Other fields are let through, so that the rows of one route can be sent to another. */
export const GivenFact = z
  .union(
    [
      FactObject.extend({
        sentence: z.string().optional().describe('Where the fact is stated. Explanations quote it.'),
      }),
      z.tuple([name, name, name]).transform(([subject, relation, object]) => ({ subject, relation, object })),
    ],
    'expected {"subject", "relation", "object"}, or a list of those three names',
  )
  .meta({ id: 'Fact' });

export const Facts = z.array(GivenFact);

export const Upload = z
  .strictObject({
    name: z
      .string()
      .max(255)
      .optional()
      .describe('Used in messages, and for its extension. It is never opened.'),
    text: z.string().optional().describe('The content.'),
    base64: z.string().optional().describe('The content as bytes, if it is compressed or not UTF-8.'),
    encoding: z
      .string()
      .optional()
      .describe('Of those bytes, such as windows-1252, if they have no byte-order mark.'),
  })
  .refine(
    ({ text, base64 }) => (text === undefined) !== (base64 === undefined),
    'give either text or base64',
  );

export function sourceOf({ name = 'graph', text, base64 = '', encoding }: z.output<typeof Upload>): Source {
  return text === undefined
    ? memorySource(name, Buffer.from(base64, 'base64'), { encoding })
    : memorySource(name, text);
}

const GraphFile = Upload.safeExtend({
  inputFormat: z
    .enum(GRAPH_INPUT_FORMATS)
    .optional()
    .describe('By default, told from the name or the content.'),
  columns: z
    .array(z.union([z.string(), z.int().min(1)]))
    .length(3)
    .optional()
    .describe('In a wider table, the subject, relation and object columns: names, or numbers from 1.'),
  header: z.boolean().optional().describe('Whether the first row is a header, if its names leave doubt.'),
}).meta({ id: 'GraphFile' });

export const GraphInput = z
  .union(
    [
      Facts.min(1),
      z
        .string()
        .min(1)
        .describe('A stored graph’s id, or the text of a TSV, CSV, JSONL, N-Triples or Turtle file.'),
      GraphFile,
    ],
    'expected a list of facts, the text of a graph file, or the id of a stored graph',
  )
  .meta({
    id: 'Graph',
    description: 'A list of facts, the text of a graph file, or an id from /api/graphs.',
  });

export const ModelId = z
  .string()
  .optional()
  .describe('An id from /api/learn. By default, the model of `semlens serve --model`.');

export const Features = z
  .array(z.strictObject({ entity: name, attribute: name, value: z.union([z.number(), z.string()]) }))
  .optional()
  .describe('What else is known about entities: numbers or categories.');

export const RuleText = z
  .string()
  .optional()
  .describe(
    'The text of a rule file, in our syntax, AMIE’s or AnyBURL’s. These rules alone then propose facts.',
  );

export async function rulesIn(text: string | undefined): Promise<Rule[] | undefined> {
  return text === undefined ? undefined : readRules(memorySource('rules', text));
}

export const Seed = z
  .int()
  .min(0)
  .max(2 ** 32 - 1)
  .optional()
  .describe('Fixes every random choice. By default 1.');

export const MissingRate = z
  .number()
  .gt(0)
  .lt(1)
  .optional()
  .describe('The share of true facts that the graph is taken to lack. By default the model’s, or 0.1.');

export const share = (description: string): z.ZodOptional<z.ZodNumber> =>
  z.number().min(0).max(1).optional().describe(description);

/** The rows that the command of the same name prints. */
export const rowsOf = <Row extends z.ZodType>(row: Row): z.ZodObject<{ rows: z.ZodArray<Row> }> =>
  z.object({ rows: z.array(row) });
