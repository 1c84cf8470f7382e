import { UsageError } from '../../core/errors.ts';
import { NOT_FOUND } from '../../taxonomy/string-index.ts';
import type { Pool } from '../../taxonomy/taxonomy.ts';
import { wordKey } from '../../taxonomy/word-index.ts';
import type { Lexicon } from '../lexicon.ts';

/**
 * Senses fixed by hand, by lemma. A sense is its id (`00017222-n`), its number among the lemma's own (`2`),
 * or another noun that has the wanted meaning (`entity`, `flora#2`).
 */
export type SenseTable = Readonly<Record<string, string | number>>;

function wordOf(lexicon: Lexicon, lemma: string): number {
  const { taxonomy } = lexicon;
  const word = lexicon.find(wordKey(lemma));
  if (word === NOT_FOUND)
    throw new UsageError(`${JSON.stringify(lemma)} is no noun of ${taxonomy.packed.name}.`);
  return word;
}

function senseOf(lexicon: Lexicon, lemma: string, choice: string): number {
  const { taxonomy } = lexicon;
  const byId = taxonomy.findSense(choice);
  if (byId !== NOT_FOUND) return byId;
  const [, other, number = '1'] = (/^()#?(\d+)$/.exec(choice) ??
    /^(.*?)(?:#(\d+))?$/s.exec(choice)) as string[];
  const word = lexicon.find(wordKey(other || lemma));
  if (word === NOT_FOUND || choice === '') {
    throw new UsageError(
      `${JSON.stringify(choice)} is no sense of ${taxonomy.packed.name}. Give a sense's id, its number, or a noun with that meaning.`,
    );
  }
  const senses = taxonomy.sensesOf(word);
  if (Number(number) < 1 || Number(number) > senses.length) {
    throw new UsageError(
      `${JSON.stringify(other || lemma)} has senses 1 to ${senses.length}, not ${number}.`,
    );
  }
  return senses[Number(number) - 1];
}

/** The pool to use for each word of the table. */
export function fixedPools(lexicon: Lexicon, table: SenseTable): Map<number, Pool> {
  const pools = new Map<number, Pool>();
  for (const [lemma, choice] of Object.entries(table)) {
    const word = wordOf(lexicon, lemma);
    pools.set(word, lexicon.taxonomy.poolInSense(word, senseOf(lexicon, lemma, String(choice).trim())));
  }
  return pools;
}
