import { writeFileSync } from 'node:fs';
import { packArchive } from '../../src/core/archive.ts';
import { compileTaxonomy } from '../../src/taxonomy/compile.ts';
import type { SenseDescription, TaxonomyDescription } from '../../src/taxonomy/description.ts';
import { packStrings } from '../../src/taxonomy/lists.ts';
import { indexStrings, NOT_FOUND } from '../../src/taxonomy/string-index.ts';
import { type PackedWordNet, packGlosses, WORDNET_FORMAT } from '../../src/taxonomy/wordnet.ts';
import { irregularPlurals } from '../irregular-plurals.ts';
import type { BuildStep } from '../step.ts';
import { readLemmas, readSenseIndex, readSynsets } from '../wordnet-files.ts';

function describeWordNet(): TaxonomyDescription {
  const words = readLemmas('noun');
  // By default, every use of a word is a use of its first sense.
  const frequencies = new Map<string, number>();
  for (const { lemma, wordClass, count } of readSenseIndex()) {
    const first = wordClass === 'noun' && words.get(lemma)?.[0];
    if (first) frequencies.set(first, (frequencies.get(first) ?? 0) + count);
  }
  const senses = readSynsets('noun').map(({ id, forms, links, gloss }): SenseDescription => {
    const targets = (symbol: string): string[] =>
      links.flatMap((link) => (link.symbol === symbol ? link.target : []));
    // The few synsets that are both a kind and an instance are reached by their hyponym link.
    const instance = targets('@').length === 0 && targets('@i').length > 0;
    return {
      id,
      forms,
      gloss: gloss.replace(/[;:]\s*".*/, ''),
      parents: targets(instance ? '@i' : '@'),
      instance,
      frequency: frequencies.get(id),
    };
  });
  return { name: 'WordNet 3.0', kind: 'wordnet', senses, words };
}

const step: BuildStep = {
  sources: ['src/taxonomy/*.ts', 'tools/irregular-plurals.ts', 'tools/wordnet-files.ts'],
  output: 'dist/assets/wordnet.bin',
  async run() {
    const taxonomy = compileTaxonomy(describeWordNet());
    const singularOf = irregularPlurals((lemma) => taxonomy.findWord(lemma) !== NOT_FOUND);
    const wordnet: PackedWordNet = {
      taxonomy: taxonomy.packed,
      irregular: {
        plurals: indexStrings([...singularOf.keys()]),
        singulars: packStrings([...singularOf.values()]),
      },
    };
    writeFileSync('dist/assets/glosses.bin', packGlosses(taxonomy.senses));
    writeFileSync(step.output, packArchive(WORDNET_FORMAT, wordnet));
  },
};

export default step;
