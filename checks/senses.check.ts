import { gzipSync } from 'node:zlib';
import { openAnalyzer } from '../src/io/load-analyzer.ts';
import { readAsset } from '../src/io/package-files.ts';
import { compareSenses } from '../tools/senses/accuracy.ts';
import { readSemcor, type SenseTaggedText, sensesBySpan, splitSemcor } from '../tools/senses/semcor.ts';
import { atLeast, atMost, shared } from './harness.ts';

const { train, dev } = splitSemcor(readSemcor(shared('data/senses/semcor3.0.tar.gz')));

/** WordNet's first senses were counted on the held-out texts too, so a fair baseline counts again without them. */
function commonestSenses(texts: readonly SenseTaggedText[]): Record<string, string> {
  const analyzer = openAnalyzer({});
  const counts = new Map<string, number>();
  for (const { text, nouns } of texts) {
    const sensesAt = sensesBySpan(nouns);
    for (const { start, end, lemma, concept } of analyzer.nouns(text)) {
      const sense = concept && sensesAt.get(`${start} ${end}`)?.[0];
      if (sense) counts.set(`${lemma} ${sense}`, (counts.get(`${lemma} ${sense}`) ?? 0) + 1);
    }
  }
  // Of a lemma's entries, the last stays.
  return Object.fromEntries([...counts].sort((a, b) => a[1] - b[1]).map(([pair]) => pair.split(' ')));
}

const { first: baseline, context } = compareSenses(dev, {
  first: openAnalyzer({ senses: commonestSenses(train) }),
  context: openAnalyzer({ senses: 'context' }),
});
atLeast("senses from context that are right, in SemCor's held-out texts", context, 0.74);
atLeast('their lead over the commonest sense in the other texts', context - baseline, 0.04);
atMost('megabytes of the compressed sense model', gzipSync(readAsset('senses.bin')).length / 1e6, 4);
