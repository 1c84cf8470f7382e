import { shared } from '../../checks/harness.ts';
import type { ConlluDocument } from '../../src/language/conllu.ts';
import { Lexicon } from '../../src/language/lexicon.ts';
import { capitalised } from '../../src/language/spelling.ts';
import { TAGS, tagOf } from '../../src/language/tags.ts';
import { splitChunk } from '../../src/language/tokeniser.ts';
import { readTarball } from '../tarball.ts';
import { readSynsets, WORD_CLASSES } from '../wordnet-files.ts';
import { spellingsOf } from './treebank.ts';

export interface TaggedWord {
  readonly spelling: string;
  /** The tags that count as right: one in the treebank, several in SemCor, none where it does not say. */
  readonly tags: readonly number[];
}

export interface TaggedDocument {
  readonly source: 'treebank' | 'semcor' | 'wordnet';
  readonly sentences: TaggedWord[][];
}

/** The tokeniser asks its lexicon only about words broken across lines, which these texts do not have. */
const NO_LEXICON = new Lexicon({
  buckets: new Int32Array(0x10001),
  keys: new Int32Array(0),
  entries: new Uint8Array(0),
});

function fromTreebank({ text, sentences }: ConlluDocument): TaggedDocument {
  return {
    source: 'treebank',
    sentences: sentences.map((sentence) =>
      spellingsOf(text, sentence, NO_LEXICON).map((spelling, index) => {
        const { upos, xpos } = sentence.words[index];
        return { spelling, tags: [tagOf(upos, xpos)] };
      }),
    ),
  };
}

const tagsLike = (pattern: RegExp): number[] =>
  TAGS.flatMap(({ upos, xpos }, tag) => (pattern.test(`${upos}/${xpos}`) ? [tag] : []));

const NOUNS = tagsLike(/^NOUN|^PRON\/NN|^NUM\/CD|^SYM\/NN/);
const NAMES = tagsLike(/\/NNP/);
const CAPITALISED_NOUNS = [...NOUNS, ...NAMES];

/** SemCor's classes are coarser than the treebank's, and draw some lines elsewhere: participles may be adjectives. */
const TAGS_OF_CLASS: Record<string, number[]> = {
  NN: NOUNS,
  VB: tagsLike(/^VERB|^AUX/),
  JJ: tagsLike(/^ADJ|^VERB\/VB[NG]|^DET|^NUM\/CD/),
  RB: tagsLike(/^ADV|^ADP|^PART\/RB|^SCONJ|^PRON|^DET|^INTJ|^CCONJ/),
  MD: tagsLike(/^AUX/),
  IN: tagsLike(/^ADP|^SCONJ|^ADV/),
};

/** SemCor calls `Atlanta` a noun too. These are the senses of groups, places, objects, people and times. */
const MAY_BE_NAME = /lexsn="1:(?:14|15|17|18|28)/;

function semcorWords(attributes: string, written: string, opensSentence: boolean): TaggedWord[] {
  if (written === '-') return [{ spelling: written, tags: [] }];
  const spellings = written
    .split('_')
    .flatMap((chunk) => splitChunk(chunk, NO_LEXICON).map((piece) => piece.spelling));
  const wordClass = /pos="(\w+)"/.exec(attributes)?.[1] ?? '';
  return spellings.map((spelling, index) => {
    const hasCapital = /^[A-Z]/.test(spelling);
    const isLast = index === spellings.length - 1;
    if (wordClass === 'NNP') return { spelling, tags: hasCapital && spelling !== 'The' ? NAMES : [] };
    if (wordClass === 'NN' && hasCapital) {
      if (!opensSentence) return { spelling, tags: CAPITALISED_NOUNS };
      return { spelling, tags: isLast ? (MAY_BE_NAME.test(attributes) ? CAPITALISED_NOUNS : NOUNS) : [] };
    }
    // Of a phrase, only its head has the phrase's class.
    const isHead =
      spellings.length === 1 ||
      (wordClass === 'NN' && isLast && !/_(of|in|the)_/.test(written)) ||
      (wordClass === 'VB' && index === 0 && !written.includes('-'));
    return { spelling, tags: (isHead && TAGS_OF_CLASS[wordClass.slice(0, 2)]) || [] };
  });
}

function semcorSentence(xml: string): TaggedWord[] {
  const words: TaggedWord[] = [];
  for (const [, attributes, written] of xml.matchAll(/<(?:wf|punc)([^>]*)>([^<]+)</g)) {
    words.push(...semcorWords(attributes, written.replaceAll('&amp;', '&'), words.length === 0));
  }
  return words;
}

/** SemCor's edited prose, in the order of its file names. */
function readSemcorTags(): TaggedDocument[] {
  const files = readTarball(shared('data', 'senses', 'semcor3.0.tar.gz'), /tagfiles\/br-/);
  return [...files.values()].map((xml) => ({
    source: 'semcor',
    sentences: xml
      .split('</s>')
      .map(semcorSentence)
      .filter((words) => words.length > 0),
  }));
}

const TAGS_OF_WORD_CLASS = {
  noun: NOUNS,
  verb: TAGS_OF_CLASS.VB,
  adj: TAGS_OF_CLASS.JJ,
  adv: TAGS_OF_CLASS.RB,
};

/** The examples in WordNet's glosses. In each, the class of one word is known: that of the word it illustrates. */
function readWordNetExamples(): TaggedDocument[] {
  return WORD_CLASSES.flatMap((wordClass) =>
    readSynsets(wordClass).flatMap(({ forms, gloss }): TaggedDocument[] => {
      const stems = forms.filter((form) => /^[a-z]{3,}$/.test(form)).map((form) => form.replace(/[ey]$/, ''));
      const isForm = (spelling: string): boolean =>
        stems.some(
          (stem) =>
            spelling.startsWith(stem) &&
            /^(?:[eyi]?|.?[ei]?(?:s|d|ed|ing))$/.test(spelling.slice(stem.length)),
        );
      const sentences = [...gloss.matchAll(/"([^"]+)"/g)].flatMap(([, example]) => {
        const written = /[.!?]$/.test(example) ? example : `${example}.`;
        const spellings = written
          .split(' ')
          .flatMap((chunk) => splitChunk(chunk, NO_LEXICON).map(({ spelling }) => spelling));
        if (spellings.filter(isForm).length !== 1) return [];
        const words = spellings.map((spelling) => ({
          spelling,
          tags: isForm(spelling) ? TAGS_OF_WORD_CLASS[wordClass] : [],
        }));
        // Without its article, the noun shows that a capital at the start of a sentence makes no name.
        const [first, ...rest] =
          wordClass === 'noun' && spellings[0] === 'the' && isForm(spellings[1]) ? words.slice(1) : words;
        return [[{ ...first, spelling: capitalised(first.spelling) }, ...rest]];
      });
      return sentences.length === 0 ? [] : [{ source: 'wordnet', sentences }];
    }),
  );
}

/** All that the tagger learns from. The treebank's documents come first. */
export function readTaggedText(treebank: ConlluDocument[]): TaggedDocument[] {
  return [...treebank.map(fromTreebank), ...readSemcorTags(), ...readWordNetExamples()];
}
