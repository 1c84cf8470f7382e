import { MAX_CANDIDATES } from '../../src/language/layout.ts';
import { keyOf, type LexiconData } from '../../src/language/lexicon.ts';
import { hashText } from '../../src/language/linear-model.ts';
import { TAGS } from '../../src/language/tags.ts';
import type { TaggedDocument, TaggedWord } from './tagged-text.ts';
import type { FormSenses } from './wordnet-forms.ts';

interface Usage {
  count: number;
  /** Documents that use it as a name, and otherwise. Names come in bursts, so occurrences would mislead. */
  readonly asName: Set<TaggedDocument>;
  readonly asWord: Set<TaggedDocument>;
  /** Those of `asName` where it starts the name and has no article: `Bob Hope`, unlike `the City Council`. */
  readonly asBareName: Set<TaggedDocument>;
  /** Occurrences per tag, in the treebank. */
  readonly exact: Map<number, number>;
  /** Occurrences per set of tags, in SemCor. */
  readonly coarse: Map<readonly number[], number>;
}

/** How many occurrences WordNet's senses count for. */
const PRIOR = 2;
/** A reading that is rarer than this is not considered. */
const RAREST = 0.01;
/** The lower bounds of each level above 0. */
const LIKELIHOODS = [0.06, 0.3, 0.8];
const NAMENESS = [0.01, 0.12, 0.5, 0.92];
const FAMILIARITY = [0, 1, 4, 25];

const level = (value: number, bounds: number[]): number => bounds.filter((bound) => value >= bound).length;
const isName = (tag: number): boolean => TAGS[tag].xpos.startsWith('NNP');
const total = (counts: Map<unknown, number>): number =>
  [...counts.values()].reduce((sum, count) => sum + count, 0);

function add<Key>(counts: Map<Key, number>, key: Key, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

function isUsedAsName({ spelling, tags }: TaggedWord, position: number): boolean {
  return (
    tags.length > 0 &&
    (tags.every(isName) ||
      (position > 1 && /^[A-Z]/.test(spelling) && tags.some(isName) && TAGS[tags[0]].upos === 'NOUN'))
  );
}

function countUsage(documents: TaggedDocument[]): Map<string, Usage> {
  const usages = new Map<string, Usage>();
  const usageOf = (key: string): Usage => {
    if (!usages.has(key))
      usages.set(key, {
        count: 0,
        asName: new Set(),
        asWord: new Set(),
        asBareName: new Set(),
        exact: new Map(),
        coarse: new Map(),
      });
    return usages.get(key) as Usage;
  };
  for (const document of documents) {
    const { source, sentences } = document;
    // WordNet illustrates rare senses as often as common ones.
    if (source === 'wordnet') continue;
    for (const words of sentences) {
      words.forEach((word, position) => {
        if (word.tags.length === 0) return;
        const usage = usageOf(keyOf(word.spelling.toLowerCase()));
        usage.count++;
        const usedAsName = isUsedAsName(word, position);
        (usedAsName ? usage.asName : usage.asWord).add(document);
        if (usedAsName) {
          if (!/^(?:the$|[A-Z])/.test(words[position - 1]?.spelling ?? '')) usage.asBareName.add(document);
        } else if (source === 'treebank') add(usage.exact, word.tags[0], 1);
        else add(usage.coarse, word.tags, 1);
      });
    }
  }
  return usages;
}

/** Occurrences per tag. SemCor's are shared among the tags that the treebank or WordNet allows. */
function countTags(usage: Usage | undefined, senses: FormSenses | undefined): Map<number, number> {
  const counts = new Map(usage?.exact);
  if (senses) {
    const all = total(senses.tags) + senses.names;
    for (const [tag, weight] of senses.tags) add(counts, tag, (PRIOR * weight) / all);
  }
  const known = [...counts];
  for (const [tags, count] of usage?.coarse ?? []) {
    const fitting = new Map(known.filter(([tag]) => tags.includes(tag)));
    const all = total(fitting);
    for (const [tag, weight] of fitting) add(counts, tag, (count * weight) / all);
  }
  return counts;
}

/** The share of documents that use the word as a name. Most nouns can be part of one without being one. */
function nameShare(usage: Usage | undefined, senses: FormSenses | undefined): number {
  const isOrdinary = senses !== undefined && senses.tags.size > 0 && senses.names < 0.5;
  const names = (isOrdinary ? usage?.asBareName : usage?.asName)?.size ?? 0;
  const documents = usage ? usage.asName.size + usage.asWord.size : 0;
  if (senses === undefined) return names / documents;
  return (names + (PRIOR * senses.names) / (senses.names + total(senses.tags))) / (documents + PRIOR);
}

function entryOf(usage: Usage | undefined, senses: FormSenses | undefined): number[] {
  const counts = countTags(usage, senses);
  const all = total(counts);
  const readings = [...counts]
    .filter(([, count]) => count >= RAREST * all)
    .sort(([tag, count], [otherTag, otherCount]) => otherCount - count || tag - otherTag)
    .slice(0, MAX_CANDIDATES)
    .map(([tag, count]) => (tag << 2) | level(count / all, LIKELIHOODS));
  const nameness = level(nameShare(usage, senses), NAMENESS);
  return [
    level(usage?.count ?? 0, FAMILIARITY),
    nameness,
    (senses?.category.file ?? -1) + 1,
    readings.length,
    ...readings,
  ];
}

/** `keys` restricts the lexicon to the words that will be asked for. */
export function buildLexicon(
  documents: TaggedDocument[],
  wordnet: Map<string, FormSenses>,
  keys?: Iterable<string>,
): LexiconData {
  const usages = countUsage(documents);
  const entries: number[] = [];
  const offsetOfEntry = new Map<string, number>();
  const offsetOfHash = new Map<number, number>();
  // Should two words share a hash, the one that the texts use comes later and wins.
  for (const key of keys ?? [...wordnet.keys(), ...usages.keys()]) {
    if (!usages.has(key) && !wordnet.has(key)) continue;
    const entry = entryOf(usages.get(key), wordnet.get(key));
    const name = entry.join();
    if (!offsetOfEntry.has(name)) offsetOfEntry.set(name, entries.push(...entry) - entry.length);
    offsetOfHash.set(hashText(key), offsetOfEntry.get(name) as number);
  }
  if (entries.length > 0xffff) throw new Error('The entries no longer fit offsets of 16 bits.');
  const hashes = Uint32Array.from(offsetOfHash.keys()).sort();
  const buckets = new Int32Array(0x10001);
  for (const hash of hashes) buckets[(hash >>> 16) + 1]++;
  for (let bucket = 1; bucket < buckets.length; bucket++) buckets[bucket] += buckets[bucket - 1];
  return {
    buckets,
    keys: Int32Array.from(hashes, (hash) => (hash << 16) | (offsetOfHash.get(hash | 0) as number)),
    entries: Uint8Array.from(entries),
  };
}
