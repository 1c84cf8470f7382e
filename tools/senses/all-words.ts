import { readFileSync } from 'node:fs';
import sax from 'sax';
import { readSenseIndex } from '../wordnet-files.ts';
import { type SenseTaggedText, spaceBefore, type TaggedNoun } from './semcor.ts';

/** The Senseval and SemEval all-words sets, in the one format of Raganato, Camacho-Collados and Navigli (2017). */
export function readAllWords(dataPath: string, keysPath: string): SenseTaggedText[] {
  const synsetOfKey = new Map(readSenseIndex().map(({ key, synset }) => [key, synset]));
  const lines = readFileSync(keysPath, 'utf8').trim().split(/\r?\n/);
  const keysOf = new Map(lines.map((line) => line.split(' ')).map(([id, ...keys]) => [id, keys]));
  const texts: { name: string; text: string; nouns: TaggedNoun[] }[] = [];
  let word: Record<string, string> | undefined;
  const parser = sax.parser(true);
  parser.onopentag = ({ name, attributes }) => {
    if (name === 'text') texts.push({ name: attributes.id as string, text: '', nouns: [] });
    else if (name === 'sentence') texts[texts.length - 1].text += '\n\n';
    else if (name === 'wf' || name === 'instance') word = attributes as Record<string, string>;
  };
  parser.ontext = (token) => {
    if (!word) return;
    const current = texts[texts.length - 1];
    current.text += spaceBefore(token, current.text) + token;
    const senses = (keysOf.get(word.id) ?? []).flatMap((key) => synsetOfKey.get(key) ?? []);
    const end = current.text.length;
    if (word.pos === 'NOUN' && senses.length > 0)
      current.nouns.push({ start: end - token.length, end, senses });
    word = undefined;
  };
  parser.write(readFileSync(dataPath, 'utf8')).close();
  return texts;
}
