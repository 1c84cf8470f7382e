import type { PartOfSpeech } from './sentence.ts';

export interface Tag {
  readonly upos: PartOfSpeech;
  readonly xpos: string;
}

/** The first Penn tag of each part of speech stands in for any rarer one. */
const PENN_TAGS: Record<PartOfSpeech, string> = {
  NOUN: 'NN NNS',
  PROPN: 'NNP NNPS ADD',
  VERB: 'VB VBP VBZ VBD VBN VBG',
  AUX: 'VB VBP VBZ VBD VBN VBG MD',
  ADJ: 'JJ JJR JJS NNP',
  ADV: 'RB RBR RBS WRB',
  ADP: 'IN RP',
  DET: 'DT PDT WDT',
  PRON: 'PRP PRP$ WDT DT WP NN EX WP$',
  NUM: 'CD LS',
  CCONJ: 'CC',
  SCONJ: 'IN',
  PART: 'TO RB POS',
  INTJ: 'UH',
  PUNCT: "NFP . , : -LRB- -RRB- `` '' HYPH",
  SYM: 'SYM $ NN',
  X: 'FW',
};

/** What the tagger chooses from. Tokens carry an index into this list. */
export const TAGS: readonly Tag[] = Object.entries(PENN_TAGS).flatMap(([upos, tags]) =>
  tags.split(' ').map((xpos) => ({ upos: upos as PartOfSpeech, xpos })),
);

/** The index in `TAGS` of the pair, or else of the part of speech's usual tag. */
export function tagOf(upos: PartOfSpeech, xpos?: string): number {
  const exact = TAGS.findIndex((tag) => tag.upos === upos && tag.xpos === xpos);
  return exact >= 0 ? exact : TAGS.findIndex((tag) => tag.upos === upos);
}

export const SINGULAR_NOUN = 0;
export const PLURAL_NOUN = 1;

export function isCommonNoun(tag: number): boolean {
  return tag <= PLURAL_NOUN;
}
