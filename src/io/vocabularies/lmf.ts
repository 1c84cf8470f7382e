import sax from 'sax';
import { InputError } from '../../core/errors.ts';
import { limitNesting } from '../../core/limits.ts';
import type { TaxonomyDescription } from '../../taxonomy/description.ts';
import { limitTerms } from './terms.ts';
import { xmlError } from './xml.ts';

interface Synset {
  readonly forms: string[];
  readonly parents: string[];
  /** Declared as a noun synset in this file, on this line. */
  line?: number;
  gloss?: string;
  namesOneThing?: boolean;
}

const REQUIRED = new Map([
  ['Lemma', 'writtenForm'],
  ['Sense', 'synset'],
  ['Synset', 'id'],
  ['SynsetRelation', 'target'],
]);

/** The nouns of a WN-LMF file, from all its lexicons and extensions. */
export function readLmf(text: string, file: string): Pick<TaxonomyDescription, 'senses' | 'words'> {
  const synsets = new Map<string, Synset>();
  const synset = (id: string): Synset => {
    if (!synsets.has(id)) synsets.set(id, { forms: [], parents: [] });
    limitTerms(synsets.size, file);
    return synsets.get(id) as Synset;
  };
  const lemmaOfEntry = new Map<string, string>();
  const senses: { lemma: string; synset: string; rank: number }[] = [];
  const open: string[] = [];
  /** The id of the entry or synset being read. */
  let current = '';
  let position = 0;

  const parser = sax.parser(true, { position: true });
  parser.onerror = ({ message }) => {
    throw xmlError(message.split('\n')[0], { file, line: parser.line + 1 });
  };
  parser.onopentag = ({ name, attributes }) => {
    const place = { file, line: parser.line + 1 };
    limitNesting(open.push(name), place);
    const required = REQUIRED.get(name);
    if (required && !(required in attributes))
      throw new InputError(`<${name}> lacks its "${required}".`, place);
    const {
      id,
      writtenForm,
      partOfSpeech = 'n',
      n,
      relType,
      target,
      synset: of,
    } = attributes as Record<string, string>;
    if (/^(?:External)?(?:LexicalEntry|Synset)$/.test(name)) [current, position] = [id, 0];
    if (name === 'Lemma' && partOfSpeech === 'n') lemmaOfEntry.set(current, writtenForm);
    else if (name === 'Synset' && partOfSpeech === 'n') synset(id).line = place.line;
    else if (name === 'Sense') {
      const lemma = lemmaOfEntry.get(current);
      if (!lemma) return;
      position++;
      senses.push({ lemma, synset: of, rank: n === undefined ? position : Number(n) });
      synset(of).forms.push(lemma);
    } else if (name === 'SynsetRelation') {
      if (relType === 'hypernym') synset(current).parents.push(target);
      else if (relType === 'hyponym') synset(target).parents.push(current);
      else if (relType === 'instance_hypernym') synset(current).namesOneThing = true;
      else if (relType === 'instance_hyponym') synset(target).namesOneThing = true;
    }
  };
  parser.ontext = (gloss) => {
    if (open.at(-1) === 'Definition') synset(current).gloss ??= gloss.trim();
  };
  parser.oncdata = parser.ontext;
  parser.onclosetag = () => open.pop();
  parser.write(text).close();

  return {
    senses: [...synsets].flatMap(([id, { forms, parents, gloss, line, namesOneThing }]) =>
      line === undefined
        ? []
        : { id, forms, parents, gloss, line, instance: namesOneThing && parents.length === 0 },
    ),
    words: senses.sort((a, b) => a.rank - b.rank).map(({ lemma, synset: id }) => [lemma, [id]]),
  };
}
