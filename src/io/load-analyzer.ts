import { existsSync } from 'node:fs';
import { UsageError } from '../core/errors.ts';
import { type Analyzer, type AnalyzerSetup, createAnalyzer } from '../diversity/analyzer.ts';
import type { SenseTable } from '../diversity/senses/sense-table.ts';
import { openWordNet } from '../taxonomy/wordnet.ts';
import { packagePath, readAsset } from './package-files.ts';
import { type Source, sourceOf } from './source.ts';

/** The options of `loadAnalyzer`. */
export interface AnalyzerOptions {
  /** A vocabulary to use in place of WordNet 3.0. */
  readonly taxonomy?: string | Source;
  /** `first` (the default), `context`, `speech` (the table for transcripts), or senses fixed by hand, in a file or an object. */
  readonly senses?: string | Source | SenseTable;
}

/** All analyzers of a thread read the same copy in place. */
let wordnetBytes: Uint8Array | undefined;

const ASSETS = {
  wordnet() {
    wordnetBytes ??= readAsset('wordnet.bin');
    return wordnetBytes;
  },
  glosses: () => readAsset('glosses.bin'),
  tagger: () => readAsset('tagger.bin'),
  senses: () => readAsset('senses.bin'),
};

async function loadTaxonomy(file: string | Source): Promise<AnalyzerSetup['taxonomy']> {
  const { readTaxonomy } = await import('./vocabularies/read-taxonomy.ts');
  const wordnet = openWordNet(ASSETS.wordnet(), ASSETS.glosses);
  const { packed, senses } = await readTaxonomy(sourceOf('taxonomy', file), wordnet.taxonomy);
  return { packed, senses };
}

async function loadSenseTable(file: string | Source, setup: AnalyzerSetup): Promise<SenseTable> {
  if (typeof file === 'string' && /^[a-z]+$/i.test(file) && file !== 'speech' && !existsSync(file)) {
    throw new UsageError(`senses must be first, context, speech or a file, and there is no file "${file}".`);
  }
  const { readSenseTable } = await import('./sense-file.ts');
  const source = sourceOf('senses', file === 'speech' ? packagePath('assets/speech-senses.tsv') : file);
  return readSenseTable(source, openAnalyzer(setup));
}

/** Makes an analyzer again from its `setup`, as a worker does. It reads nothing but the package's assets. */
export function openAnalyzer(setup: AnalyzerSetup): Analyzer {
  return createAnalyzer(ASSETS, setup);
}

const isTable = (senses: AnalyzerOptions['senses']): senses is SenseTable =>
  typeof senses === 'object' &&
  senses !== null &&
  !(senses instanceof URL) &&
  typeof senses.chunks !== 'function';

/** An analyzer over the package's WordNet, or the user's vocabulary. Make one, and use it for all texts. */
export async function loadAnalyzer(options: AnalyzerOptions = {}): Promise<Analyzer> {
  if (typeof options !== 'object' || options === null) {
    throw new UsageError(`loadAnalyzer takes options, such as { taxonomy: 'terms.obo' }.`);
  }
  const { taxonomy: file, senses = 'first' } = options;
  const taxonomy = file === undefined ? undefined : await loadTaxonomy(file);
  if (senses === 'first' || senses === 'context' || isTable(senses))
    return openAnalyzer({ taxonomy, senses });
  return openAnalyzer({ taxonomy, senses: await loadSenseTable(senses, { taxonomy }) });
}
