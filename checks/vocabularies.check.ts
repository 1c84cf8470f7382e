import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { loadAnalyzer } from '../src/index.ts';
import { readChat } from '../src/io/documents/chat.ts';
import { shared, verify } from './harness.ts';

const taxonomy = (name: string): string => shared('data/taxonomies', name);

/** `normalized` is diversity / log2(concepts), which gives away the taxonomy's size. */
async function sizeOf(name: string, lemmas: string): Promise<number> {
  const score = (await loadAnalyzer({ taxonomy: taxonomy(name) })).diversity(lemmas, { lemmas: true });
  return Math.round(2 ** (Number(score.diversity) / Number(score.normalized)));
}

const liveTerms = readFileSync(taxonomy('pato-base.obo'), 'utf8')
  .split('\n\n')
  .filter((stanza) => /^\[Term\].*\nname:/s.test(stanza) && !stanza.includes('is_obsolete: true'));
verify(
  `PATO has its ${liveTerms.length} live terms`,
  (await sizeOf('pato-base.obo', 'quality')) === liveTerms.length,
);
verify('PhySH has 3,847 concepts', (await sizeOf('physh.ttl', 'superconductivity')) === 3847);

for (const [name, broad, narrow] of [
  ['mini-lmf-1.0.xml', 'information', 'sample'],
  ['oewn-noun.Tops.xml', 'entity', 'organism'],
  ['oewn-noun.feeling.xml', 'emotion', 'anger'],
  ['wn-data-bul.tab', 'животно', 'куче'],
  ['wn-data-spa.tab.gz', 'animal', 'perro'],
  ['wn-wikt-tur.tab', 'hayvan', 'köpek'],
]) {
  const analyzer = await loadAnalyzer({ taxonomy: taxonomy(name) });
  const [wide, tight] = [broad, narrow].map((lemma) => analyzer.diversity(lemma, { lemmas: true }).diversity);
  verify(
    `${name}: ${broad} (${wide}) is broader than ${narrow} (${tight})`,
    tight !== null && Number(wide) > tight,
  );
}

const transcripts = globSync('**/*.cha', { cwd: shared('data/transcripts'), absolute: true });
const faulty = transcripts.filter((path) => {
  const { text, warnings } = readChat(readFileSync(path, 'utf8'), path);
  return warnings.length > 0 || /[[\]<>&@%*+_:()]/.test(text);
});
verify(
  `${transcripts.length} CHAT reference files leave no code in the speech ${faulty}`,
  transcripts.length > 0 && faulty.length === 0,
);
