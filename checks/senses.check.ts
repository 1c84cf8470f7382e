import { gzipSync } from 'node:zlib';
import { loadAnalyzer } from '../src/index.ts';
import { readAsset } from '../src/io/package-files.ts';
import { compareSenses } from '../tools/senses/accuracy.ts';
import { readSemcor, splitSemcor } from '../tools/senses/semcor.ts';
import { atLeast, atMost, shared } from './harness.ts';

const { dev } = splitSemcor(readSemcor(shared('data/senses/semcor3.0.tar.gz')));
const analyzers = { first: await loadAnalyzer(), context: await loadAnalyzer({ senses: 'context' }) };
const { first, context } = compareSenses(dev, analyzers);

atLeast("senses from context that are right, in SemCor's held-out texts", context, 0.76);
// WordNet's order of senses was counted on these very texts, so first senses do better here than anywhere else.
atLeast('their lead over first senses', context - first, 0);
atMost('megabytes of the compressed sense model', gzipSync(readAsset('senses.bin')).length / 1e6, 4);
