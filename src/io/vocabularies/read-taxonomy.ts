import { basename } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { compileTaxonomy } from '../../taxonomy/compile.ts';
import type { TaxonomyDescription } from '../../taxonomy/description.ts';
import type { Taxonomy } from '../../taxonomy/taxonomy.ts';
import { readLookupTable } from '../lookup-table.ts';
import type { Source } from '../source.ts';
import { readText } from '../text.ts';
import { CHILD_PARENT_HEADINGS, readChildParent } from './child-parent.ts';
import { readObo } from './obo.ts';
import { isOmw, readOmw } from './omw.ts';
import { readSkos } from './skos.ts';

type Contents = Pick<TaxonomyDescription, 'kind' | 'senses' | 'words'>;

async function readTabular(source: Source, wordnet: Taxonomy): Promise<Contents> {
  const table = await readLookupTable(source, CHILD_PARENT_HEADINGS);
  if (isOmw(table.rows)) return { kind: 'wordnet', ...readOmw(table.rows, source.name, wordnet) };
  return { kind: 'terms', senses: readChildParent(table, source.name) };
}

async function readContents(source: Source, wordnet: Taxonomy): Promise<Contents> {
  const { name: file, format } = source;
  switch (format) {
    case 'obo':
      return { kind: 'terms', senses: readObo(await readText(source), file) };
    case 'ttl':
    case 'nt': {
      const { parseTriples } = await import('../turtle.ts');
      return { kind: 'terms', senses: await readSkos((take) => parseTriples(source, format, take), file) };
    }
    case 'xml':
    case 'rdf':
    case 'owl':
    case 'skos':
    case 'lmf': {
      const text = await readText(source);
      if (text.includes('<LexicalResource'))
        return { kind: 'wordnet', ...(await import('./lmf.ts')).readLmf(text, file) };
      const { parseRdfXml } = await import('./rdf-xml.ts');
      return { kind: 'terms', senses: await readSkos((take) => parseRdfXml(text, file, take), file) };
    }
    case 'tab':
    case 'tsv':
    case 'csv':
    case 'xlsx':
    case 'txt':
    case '':
      return readTabular(source, wordnet);
    default:
      throw new InputError(
        'a taxonomy is WN-LMF (.xml), SKOS (.ttl, .nt, .rdf), OBO (.obo), a child-parent table (.csv, .tsv, .xlsx) or an Open Multilingual Wordnet file (.tab).',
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
