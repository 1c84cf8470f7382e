import { InputError, UsageError } from '../core/errors.ts';
import type { Analyzer } from '../diversity/analyzer.ts';
import type { SenseTable } from '../diversity/senses/sense-table.ts';
import { wordKey } from '../taxonomy/word-index.ts';
import { readLookupTable } from './lookup-table.ts';
import type { Source } from './source.ts';

const HEADINGS = [
  ['lemma', 'noun', 'word', 'term'],
  ['concept', 'conceptid', 'sense', 'senseid', 'sensenumber', 'synset', 'synsetid', 'id'],
];

/** Reads rows of a noun and its sense, and checks each against the taxonomy of `analyzer`. */
export async function readSenseTable(source: Source, analyzer: Analyzer): Promise<SenseTable> {
  const { rows } = await readLookupTable(source, HEADINGS);
  const table = new Map<string, string>();
  for (const { cells, line } of rows.filter(({ cells }) => !cells[0].startsWith('#'))) {
    const refuse = (reason: string): InputError => new InputError(reason, { file: source.name, line });
    const [lemma, sense] = [wordKey(cells[0]), cells[1]];
    if (!lemma || !sense)
      throw refuse('expected a noun and its sense in two columns, such as plant,00017222-n.');
    if ((table.get(lemma) ?? sense) !== sense)
      throw refuse(`"${lemma}" has another sense in an earlier row.`);
    try {
      analyzer.nouns(lemma, { lemmas: true, senses: { [lemma]: sense } });
    } catch (error) {
      throw error instanceof UsageError ? refuse(error.message) : error;
    }
    table.set(lemma, sense);
  }
  if (table.size === 0) throw new InputError('the table of senses has no rows.', { file: source.name });
  return Object.fromEntries(table);
}
