import { InputError } from '../../core/errors.ts';
import type { SenseDescription } from '../../taxonomy/description.ts';
import { unhyphenated, wordKey } from '../../taxonomy/word-index.ts';
import { columnKey, type TableRow } from '../table.ts';
import { Terms } from './terms.ts';

const CHILD = /^(?:child|term|concept|hyponym|narrower|subclass|name|label)(?:term|name)?$/;
const PARENT = /^(?:parent|broader|hypernym|superclass|isa)(?:term|name)?$/;
const SYNONYMS = /^(?:synonyms?|aliases|alias|altlabels?)$/;
const GLOSS = /^(?:definition|gloss|description)$/;

/** A table with one link a row: the child, then its parent. A header may order them, and add synonyms and a definition. */
export function readChildParent(rows: readonly TableRow[], file: string): SenseDescription[] {
  const names = rows[0]?.cells.map(columnKey) ?? [];
  const [child, parent, synonyms, gloss] = [CHILD, PARENT, SYNONYMS, GLOSS].map((pattern) =>
    names.findIndex((name) => pattern.test(name)),
  );
  const headed = child >= 0 && parent >= 0;
  const terms = new Terms();
  const declare = (label: string, line: number): string => {
    const id = unhyphenated(wordKey(label));
    terms.label(id, label, line);
    return id;
  };
  for (const { cells, line } of rows.slice(headed ? 1 : 0)) {
    const cell = (column: number): string => cells[column]?.trim() ?? '';
    const [label, above] = headed ? [cell(child), cell(parent)] : [cell(0), cell(1)];
    if (cells.slice(headed ? names.length : 2).some((extra) => extra.trim() !== '')) {
      throw new InputError(
        'too many columns. Give a child and its parent, or a header that names "child" and "parent".',
        { file, line },
      );
    }
    if (label === '') throw new InputError('the child is missing.', { file, line });
    const term = terms.get(declare(label, line));
    if (above !== '') term.parents.push(declare(above, line));
    if (!headed) continue;
    term.synonyms.push(...cell(synonyms).split(/[|;,]/).filter(Boolean));
    term.gloss ||= cell(gloss);
  }
  return terms.describe();
}
