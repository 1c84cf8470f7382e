import type { Operation } from '../operation.ts';
import { ask, exportFacts, infer, neighbours, open, suggest } from '../workbench/graph-view.ts';
import { documents, noun, reading } from '../workbench/text-view.ts';
import { check, complete, predict, rules } from './inference.ts';
import { learn, storeGraph } from './storing.ts';
import { diversity, extract, nouns, timeline } from './text.ts';

/** Every POST route, under its heading in the OpenAPI document. */
export const OPERATIONS = {
  Text: [diversity, nouns, timeline, extract],
  Graphs: [rules, complete, predict, check],
  Jobs: [learn],
  Storage: [storeGraph],
  Workbench: [reading, noun, documents, open, infer, neighbours, ask, suggest, exportFacts],
} as const;

export const ALL_OPERATIONS: readonly Operation[] = Object.values(OPERATIONS).flat();
