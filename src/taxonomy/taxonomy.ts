import type { SenseDescription, TaxonomyDescription } from './description.ts';
import { listAt, type NumberLists, type StringList, stringAt } from './lists.ts';
import { NOT_FOUND } from './string-index.ts';
import { findWord, type WordIndex } from './word-index.ts';

/** All that scoring needs. Words, senses and concepts are each numbered from 0. */
export interface PackedTaxonomy extends Pick<TaxonomyDescription, 'name' | 'kind'> {
  readonly conceptCount: number;
  /** Of the words and pools, in hexadecimal. */
  readonly checksum: string;
  /** Only those with a sense inside the taxonomy. */
  readonly words: WordIndex;
  /** Words from this number on are only synonyms of terms. */
  readonly preferredWords: number;
  /** By word, the first sense first. */
  readonly wordSenses: NumberLists;
  /** Beside `wordSenses.items`: the concept that stands for the word itself in that sense. */
  readonly ownConcepts: Int32Array;
  /** By sense, the concepts strictly below it as ascending half-open runs: start, end, start, end… */
  readonly below: NumberLists;
}

/** What only explanations need, by sense. It is the larger half, so WordNet's is read on first use. */
export interface PackedSenses {
  readonly ids: StringList;
  /** The senses in the order of their ids. */
  readonly byId: Int32Array;
  readonly forms: StringList;
  readonly glosses: StringList;
  readonly parents: NumberLists;
  readonly children: NumberLists;
  readonly inside: Uint8Array;
}

/** A word in one sense, with the concepts that it stands for: its own and all those below the sense. */
export interface Pool {
  readonly lemma: string;
  readonly sense: number;
  readonly isFirstSense: boolean;
  readonly size: number;
  /** Where the bounds of the runs below the sense lie in `PackedTaxonomy.below.items`. */
  readonly from: number;
  readonly to: number;
  /** `NOT_FOUND` if those runs hold it already. */
  readonly ownConcept: number;
  /** Room for whoever is counting pools to note where it keeps this one, which saves a hash table. */
  place: number;
}

export const FORM_SEPARATOR = '\0';

/** An is-a hierarchy with its words. It reads its packed arrays in place. */
export class Taxonomy {
  readonly packed: PackedTaxonomy;
  private readonly loadSenses: () => PackedSenses;
  private loadedSenses: PackedSenses | undefined;
  /** Beside `wordSenses.items`. */
  private readonly pools: (Pool | undefined)[];

  constructor(packed: PackedTaxonomy, loadSenses: () => PackedSenses) {
    this.packed = packed;
    this.loadSenses = loadSenses;
    this.pools = new Array(packed.wordSenses.items.length);
  }

  get senses(): PackedSenses {
    this.loadedSenses ??= this.loadSenses();
    return this.loadedSenses;
  }

  get senseCount(): number {
    return this.packed.below.starts.length - 1;
  }

  /** The number of the word with this `wordKey`, or `NOT_FOUND`. */
  findWord(key: string): number {
    return findWord(this.packed.words, key);
  }

  lemmaOf(word: number): string {
    return stringAt(this.packed.words.strings, word);
  }

  sensesOf(word: number): Int32Array {
    return listAt(this.packed.wordSenses, word);
  }

  isAmbiguous(word: number): boolean {
    const { starts } = this.packed.wordSenses;
    return starts[word + 1] - starts[word] > 1;
  }

  /** The pool of a word in its sense of that rank, from 0. The same arguments give the same object. */
  pool(word: number, rank = 0): Pool {
    const { wordSenses, ownConcepts } = this.packed;
    const entry = wordSenses.starts[word] + rank;
    this.pools[entry] ??= this.newPool(word, wordSenses.items[entry], ownConcepts[entry]);
    return this.pools[entry];
  }

  /** The pool of a word in any sense, even one that the taxonomy does not list for it. */
  poolInSense(word: number, sense: number): Pool {
    const rank = this.sensesOf(word).indexOf(sense);
    if (rank >= 0) return this.pool(word, rank);
    return this.newPool(word, sense, this.packed.ownConcepts[this.packed.wordSenses.starts[word]]);
  }

  /** A pool's concepts as half-open runs that do not overlap: start, end, start, end… */
  runsOf({ from, to, ownConcept }: Pool): number[] {
    const own = ownConcept === NOT_FOUND ? [] : [ownConcept, ownConcept + 1];
    return [...this.packed.below.items.subarray(from, to), ...own];
  }

  conceptsBelow(sense: number): number {
    const { starts, items } = this.packed.below;
    let size = 0;
    for (let at = starts[sense]; at < starts[sense + 1]; at += 2) size += items[at + 1] - items[at];
    return size;
  }

  /** The number of the sense with this id, or `NOT_FOUND`. */
  findSense(id: string): number {
    const { byId } = this.senses;
    let low = 0;
    for (let high = byId.length - 1; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.idOf(byId[middle]) < id) low = middle + 1;
      else high = middle;
    }
    return this.idOf(byId[low]) === id ? byId[low] : NOT_FOUND;
  }

  idOf(sense: number): string {
    return stringAt(this.senses.ids, sense);
  }

  formsOf(sense: number): string[] {
    return stringAt(this.senses.forms, sense).split(FORM_SEPARATOR).filter(Boolean);
  }

  glossOf(sense: number): string | null {
    return stringAt(this.senses.glosses, sense) || null;
  }

  /** The sense as it was described, so that a new taxonomy can be built on this one's links. */
  describe(sense: number): SenseDescription {
    return {
      id: this.idOf(sense),
      forms: this.formsOf(sense),
      gloss: this.glossOf(sense) ?? undefined,
      parents: Array.from(listAt(this.senses.parents, sense), (parent) => this.idOf(parent)),
      instance: this.senses.inside[sense] === 0,
    };
  }

  private newPool(word: number, sense: number, concept: number): Pool {
    const { wordSenses, below } = this.packed;
    const from = below.starts[sense];
    const to = below.starts[sense + 1];
    let passed = 0;
    while (from + passed < to && below.items[from + passed] <= concept) passed++;
    const isBelow = passed % 2 === 1;
    return {
      lemma: this.lemmaOf(word),
      sense,
      isFirstSense: sense === wordSenses.items[wordSenses.starts[word]],
      size: this.conceptsBelow(sense) + Number(!isBelow),
      from,
      to,
      ownConcept: isBelow ? NOT_FOUND : concept,
      place: 0,
    };
  }
}
