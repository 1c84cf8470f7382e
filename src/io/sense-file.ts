import { InputError, UsageError } from '../core/errors.ts';
import type { Analyzer } from '../diversity/analyzer.ts';
import type { SenseTable } from '../diversity/senses/sense-table.ts';
import { wordKey } from '../taxonomy/word-index.ts';
import type { Source } from './source.ts';
import { columnKey, readTable } from './table.ts';

const NOUN_COLUMNS = ['lemma', 'noun', 'word', 'term'];
const SENSE_COLUMNS = ['concept', 'conceptid', 'sense', 'senseid', 'sensenumber', 'synset', 'synsetid', 'id'];

/** Where the header, if the first row is one, puts the noun and its sense. */
function namedColumns(cells: readonly string[]): [noun: number, sense: number] | undefined {
  const keys = cells.map(columnKey);
  const [noun, sense] = [NOUN_COLUMNS, SENSE_COLUMNS].map((names) =>
    keys.indexOf(names.find((name) => keys.includes(name)) as string),
  );
  return noun >= 0 && sense >= 0 ? [noun, sense] : undefined;
}

/** Reads rows of a noun and its sense, and checks each against the taxonomy of `analyzer`. */
export async function readSenseTable(source: Source, analyzer: Analyzer): Promise<SenseTable> {
  const rows = (await readTable(source)).filter(({ cells }) => !cells[0].trimStart().startsWith('#'));
  const header = namedColumns(rows[0]?.cells ?? []);
  const [nounAt, senseAt] = header ?? [0, 1];
  const table = new Map<string, string>();
  for (const { cells, line } of rows.slice(header ? 1 : 0)) {
    const refuse = (reason: string): InputError => new InputError(reason, { file: source.name, line });
    const lemma = wordKey(cells[nounAt] ?? '');
    const sense = cells[senseAt]?.trim();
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
