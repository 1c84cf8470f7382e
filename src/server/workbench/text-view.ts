import { z } from 'zod';
import { InputError, LimitError } from '../../core/errors.ts';
import type { Noun } from '../../diversity/analyzer.ts';
import { thinned } from '../../diversity/thinning.ts';
import { sourceOf, Upload } from '../inputs.ts';
import { SERVER_LIMITS } from '../limits.ts';
import { pageOperation } from '../operation.ts';
import { FixedSenses } from '../operations/text.ts';
import { sharedAnalyzer } from '../tools.ts';
import { tilesOf } from './tiles.ts';

type NounKind = Pick<Noun, 'lemma' | 'concept'> & { readonly poolSize: number; count: number };

/** Each occurrence of a noun, in columns: a novel has fifty thousand. */
export interface Marks {
  readonly starts: number[];
  readonly ends: number[];
  /** Places in the list of kinds. */
  readonly kinds: number[];
}

const TIMELINE_POINTS = 240;

function refuseLongText(length: number): void {
  if (length <= SERVER_LIMITS.shownCharacters) return;
  const limit = SERVER_LIMITS.shownCharacters.toLocaleString('en');
  throw new LimitError(`The workbench shows up to ${limit} characters. Score more with semlens diversity.`);
}

function markNouns(nouns: Iterable<Noun>): { marks: Marks; kinds: NounKind[] } {
  const marks: Marks = { starts: [], ends: [], kinds: [] };
  const kinds: NounKind[] = [];
  const places = new Map<string, number>();
  for (const { start, end, lemma, concept, poolSize } of nouns) {
    const place = places.get(lemma) ?? kinds.push({ lemma, concept, poolSize: poolSize ?? 0, count: 0 }) - 1;
    places.set(lemma, place);
    kinds[place].count++;
    marks.starts.push(start);
    marks.ends.push(end);
    marks.kinds.push(place);
  }
  return { marks, kinds };
}

export const reading = pageOperation({
  path: '/api/workbench/text',
  request: z.strictObject({ text: z.string(), senses: FixedSenses }),
  lane: 'quick',
  async run({ text, senses }) {
    refuseLongText(text.length);
    const analyzer = await sharedAnalyzer();
    const { marks, kinds } = markNouns(analyzer.eachNoun(text, { senses }));
    const counted = [...marks.kinds.keys()].filter((mark) => kinds[marks.kinds[mark]].concept !== null);
    return {
      scores: analyzer.diversity(text, { senses }),
      marks,
      kinds,
      timeline: thinned(analyzer.timelineColumns(text, { senses }), TIMELINE_POINTS).map(
        ({ last, ...scores }) => ({
          mark: counted[last],
          ...scores,
        }),
      ),
      mass: tilesOf(analyzer.massByBranch(text, { senses })),
    };
  },
});

export const noun = pageOperation({
  path: '/api/workbench/noun',
  request: z.strictObject({ lemma: z.string(), concept: z.string() }),
  lane: 'loop',
  async run({ lemma, concept }) {
    const analyzer = await sharedAnalyzer();
    const details = analyzer.concept(concept);
    if (!details) throw new InputError(`WordNet has no concept ${JSON.stringify(concept)}.`);
    return { lemma, senses: analyzer.sensesOf(lemma), ...details };
  },
});

export const documents = pageOperation({
  path: '/api/workbench/documents',
  request: z.strictObject({ files: z.array(Upload) }),
  lane: 'heavy',
  async run({ files }) {
    const { readDocuments } = await import('../../io/documents/read-documents.ts');
    const texts: string[] = [];
    let length = 0;
    for await (const { text } of readDocuments(files.map(sourceOf))) {
      length += text.length;
      refuseLongText(length);
      texts.push(text);
    }
    return { text: texts.join('\n\n') };
  },
});
