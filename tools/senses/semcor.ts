import { basename } from 'node:path';
import sax from 'sax';
import { readTarball } from '../tarball.ts';
import { readSenseIndex } from '../wordnet-files.ts';

export interface TaggedNoun {
  readonly start: number;
  readonly end: number;
  /** The ids of the synsets that its annotators accepted: nearly always one. */
  readonly senses: readonly string[];
}

export interface SenseTaggedText {
  /** Such as `br-a01`, where `a` is the Brown corpus's letter for the genre. */
  readonly name: string;
  readonly text: string;
  readonly nouns: readonly TaggedNoun[];
}

/** Both corpora come as tokens, which are put together again as they would be typed. */
export function spaceBefore(token: string, text: string): string {
  return /^(?:[.,;:!?)]|''|'s?$|n't$)/.test(token) || /^[\n(`]?$/.test(text.slice(-1)) ? '' : ' ';
}

function parse(name: string, xml: string, synsetOfKey: ReadonlyMap<string, string>): SenseTaggedText {
  const nouns: TaggedNoun[] = [];
  let text = '';
  let word: Record<string, string> | undefined;
  // The files have bare ampersands, which only the lenient mode lets through.
  const parser = sax.parser(false, { lowercase: true });
  parser.onopentag = ({ name: element, attributes }) => {
    if (element === 'p' && text !== '') text += '\n\n';
    if (element === 'wf' || element === 'punc') word = attributes as Record<string, string>;
  };
  parser.ontext = (token) => {
    if (!word) return;
    text += spaceBefore(token, text);
    const start = text.length;
    text += token.replaceAll('_', ' ');
    const { lemma, lexsn = '', pn: isName } = word;
    const senses = lexsn.split(';').flatMap((code) => synsetOfKey.get(`${lemma}%${code}`) ?? []);
    if (!isName && senses[0]?.endsWith('n')) nouns.push({ start, end: text.length, senses });
    word = undefined;
  };
  parser.write(xml).close();
  return { name, text, nouns };
}

/** SemCor's texts as running prose, in order of name, each with its sense-tagged nouns. */
export function readSemcor(tarball: string): SenseTaggedText[] {
  const synsetOfKey = new Map(readSenseIndex().map(({ key, synset }) => [key, synset]));
  return Array.from(readTarball(tarball, /\.xml$/), ([name, xml]) =>
    parse(basename(name, '.xml'), xml, synsetOfKey),
  );
}

/** Every twelfth text is kept out of all training. */
export function splitSemcor(texts: readonly SenseTaggedText[]): Record<'train' | 'dev', SenseTaggedText[]> {
  return {
    train: texts.filter((_, index) => index % 12 !== 5),
    dev: texts.filter((_, index) => index % 12 === 5),
  };
}

/** The right senses by `${start} ${end}`. */
export function sensesBySpan(nouns: readonly TaggedNoun[]): Map<string, readonly string[]> {
  return new Map(nouns.map(({ start, end, senses }) => [`${start} ${end}`, senses]));
}
