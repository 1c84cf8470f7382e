import { UsageError } from '../core/errors.ts';
import { type Alias, Aliases } from '../extraction/aliases.ts';
import { unpackConfidence } from '../extraction/confidence.ts';
import { Extractor } from '../extraction/extractor.ts';
import { StatementTagger } from '../extraction/repair/tags.ts';
import type { Lexicon } from '../language/lexicon.ts';
import { Parser } from '../language/parser.ts';
import { openWordNet } from '../taxonomy/wordnet.ts';
import { readAsset } from './package-files.ts';
import { type Source, sourceOf } from './source.ts';

/** How `loadExtractor` names things, and what it adds. */
export interface ExtractorOptions {
  /** The name to use for each alias, of entities and relations alike, or a table of the two. */
  readonly aliases?: string | URL | Source | Readonly<Record<string, string>>;
  /** Whether common nouns get `type_of` facts from WordNet. */
  readonly types?: boolean;
}

/** Checked options as plain data, from which a worker makes the same extractor. */
export interface ExtractorSetup {
  readonly aliases: readonly Alias[];
  readonly types: boolean;
}

async function aliasesFrom(given: NonNullable<ExtractorOptions['aliases']>): Promise<Alias[]> {
  if (typeof given === 'string' || given instanceof URL || typeof given.chunks === 'function') {
    const { readAliases } = await import('./alias-file.ts');
    return readAliases(sourceOf('aliases', given as string | URL | Source));
  }
  const entries = Object.entries(given);
  const isPlain = typeof given === 'object' && !(Symbol.iterator in given);
  if (!isPlain || entries.some(([, name]) => typeof name !== 'string' || name.trim() === '')) {
    throw new UsageError("aliases must be the path of a file, or an object such as { Mitko: 'Dimitar' }.");
  }
  return entries.map(([alias, name]) => ({ alias, name }));
}

export async function extractorSetup({ aliases, types = false }: ExtractorOptions): Promise<ExtractorSetup> {
  if (typeof types !== 'boolean') throw new UsageError(`types must be true or false, not ${String(types)}.`);
  return { aliases: await aliasesFrom(aliases ?? {}), types };
}

export function loadLanguage(): { parser: Parser; lexicon: Lexicon } {
  const tagger = new StatementTagger(readAsset('tagger.bin'));
  const { inflection } = openWordNet(readAsset('wordnet.bin'), () => readAsset('glosses.bin'));
  const parser = new Parser(tagger, readAsset('parser.bin'), (form, plural) =>
    inflection.singular(form, plural),
  );
  return { parser, lexicon: tagger.cache.lexicon };
}

export async function openExtractor({ aliases, types }: ExtractorSetup): Promise<Extractor> {
  const analyzer = types ? (await import('./load-analyzer.ts')).openAnalyzer({}) : undefined;
  return new Extractor({
    ...loadLanguage(),
    confidence: unpackConfidence(readAsset('confidence.bin')),
    aliases: new Aliases(aliases),
    hypernyms: analyzer && ((noun) => analyzer.hypernyms(noun)),
  });
}

/** Loads the tagger and the parser. One extractor serves any number of texts. */
export async function loadExtractor(options: ExtractorOptions = {}): Promise<Extractor> {
  if (typeof options !== 'object' || options === null)
    throw new UsageError("the options must be an object, such as { aliases: 'aliases.tsv' }.");
  return openExtractor(await extractorSetup(options));
}
