import { z } from 'zod';
import { FactObject } from '../inputs.ts';

/** The rows of the graph routes, as the OpenAPI document describes them. */

const count = (description: string): z.ZodNullable<z.ZodNumber> =>
  z.number().nullable().describe(description);

export const Rule = z
  .object({
    rule: z.string().describe('Such as `lives_in(X, Y) <= married_to(X, A), lives_in(A, Y)`.'),
    head: z.string().describe('The relation that is concluded, from X to Y.'),
    body: z.array(z.object({ relation: z.string(), from: z.string(), to: z.string() })),
    support: count('Pairs (X, Y) that satisfy both body and head.'),
    bodySize: count('Pairs that satisfy the body.'),
    confidence: z.number().describe('support / bodySize, or what the rule’s author gave.'),
    pcaConfidence: count('As AMIE counts it.'),
    pcaSide: z.enum(['X', 'Y']).nullable().describe('The side on which pcaConfidence counts.'),
    headCoverage: count('support / facts of the head relation.'),
    exact: z.boolean().describe('False where the counts are estimated from a sample.'),
  })
  .meta({ id: 'Rule' });

const Quote = z.object({
  sentence: z.string(),
  file: z.string().optional(),
  start: z.int().optional(),
  end: z.int().optional(),
});

const UsedRule = Rule.extend({ given: z.boolean().describe('Whether the caller gave it.') });

const FiredRule = UsedRule.extend({
  facts: z
    .array(FactObject.extend({ sources: z.array(Quote).optional() }))
    .describe('The facts that fired it.'),
  mostlyPruned: z.boolean().describe('Whether most of its conclusions fall below the threshold.'),
}).meta({ id: 'FiredRule' });

const Basis = z
  .enum(['held-out', 'labelled', 'rule-confidence'])
  .describe(
    'What the probability is calibrated on; `rule-confidence` where there was too little to learn from.',
  );

const Judged = FactObject.extend({ probability: z.number(), basis: Basis });

export const InferredFact = Judged.extend({ rules: z.array(FiredRule) }).meta({ id: 'InferredFact' });

export const Prediction = Judged.extend({
  query: z.int().describe('The query’s place in the request, from 0.'),
  rank: z.int().describe('From 1.'),
});

export const Verdict = FactObject.extend({
  probability: z.number().nullable(),
  basis: Basis.nullable(),
  verdict: z.enum(['known', 'kept', 'pruned', 'unknown']),
  error: z.string().optional().describe('For a fact with an unknown name, which has no probability.'),
  explanation: z
    .object({
      rules: z.array(FiredRule),
      unmet: z
        .array(UsedRule.extend({ reaches: z.array(z.string()) }))
        .describe('If none fired, rules that lead elsewhere.'),
      decidedBy: z.string().nullable().describe('The evidence that did most for the verdict.'),
      sources: z.array(Quote).describe('The sentences that state a known fact.'),
      score: z.number().nullable(),
      parts: z
        .record(z.string(), z.number())
        .nullable()
        .describe('How much of the score each kind of evidence gave.'),
    })
    .optional(),
});
