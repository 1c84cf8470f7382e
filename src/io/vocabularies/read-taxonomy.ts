import { basename } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { compileTaxonomy } from '../../taxonomy/compile.ts';
import type { TaxonomyDescription } from '../../taxonomy/description.ts';
import type { Taxonomy } from '../../taxonomy/taxonomy.ts';
import type { Source } from '../source.ts';
import { readTable } from '../table.ts';
import { readText } from '../text.ts';
import { readChildParent } from './child-parent.ts';
import { readObo } from './obo.ts';
import { isOmw, readOmw } from './omw.ts';
import { SkosConcepts } from './skos.ts';

type Contents = Pick<TaxonomyDescription, 'kind' | 'senses' | 'words'>;

async function readContents(source: Source, wordnet: Taxonomy): Promise<Contents> {
  const { name: file, format } = source;
  const skos = new SkosConcepts();
  switch (format) {
    case 'obo':
      return { kind: 'terms', senses: readObo(await readText(source), file) };
    case 'ttl':
    case 'nt': {
      const { parseTriples } = await import('../turtle.ts');
      await parseTriples(source, format, (quad) => skos.add(quad));
      return { kind: 'terms', senses: skos.describe() };
    }
    case 'xml':
    case 'rdf':
    case 'owl':
    case 'skos':
    case 'lmf': {
      const text = await readText(source);
      if (text.includes('<LexicalResource'))
        return { kind: 'wordnet', ...(await import('./lmf.ts')).readLmf(text, file) };
      await (await import('./rdf-xml.ts')).parseRdfXml(text, file, (quad) => skos.add(quad));
      return { kind: 'terms', senses: skos.describe() };
    }
    case 'tab':
    case 'tsv':
    case 'csv':
    case 'txt':
    case '': {
      const rows = await readTable(source, format === 'tab' ? { delimiter: '\t' } : {});
      if (isOmw(rows)) return { kind: 'wordnet', ...readOmw(rows, file, wordnet) };
      return { kind: 'terms', senses: readChildParent(rows, file) };
    }
    default:
      throw new InputError(
        'a taxonomy is WN-LMF (.xml), SKOS (.ttl, .nt, .rdf), OBO (.obo), a child-parent table (.csv, .tsv) or an Open Multilingual Wordnet file (.tab).',
        { file },
      );
  }
}

/** Reads a user's vocabulary, in the format of its extension. */
export async function readTaxonomy(source: Source, wordnet: Taxonomy): Promise<Taxonomy> {
  return compileTaxonomy({
    name: basename(source.name),
    file: source.name,
    ...(await readContents(source, wordnet)),
  });
}
