import { Tagger } from '../../language/tagger.ts';
import { PLURAL_NOUN, SINGULAR_NOUN, TAGS, type Tag, tagOf } from '../../language/tags.ts';
import { sentenceEnd, type TokenBlock } from '../../language/token-block.ts';
import { isTensed, wordSet } from '../syntax/tree.ts';
import { canBe, isKnownWord, isOrdinaryWord, namesStuff } from '../syntax/word-classes.ts';

const NAME = tagOf('PROPN', 'NNP');

const SINGULAR_VERB = tagOf('VERB', 'VBZ');
const PLURAL_VERB = tagOf('VERB', 'VBP');
const PAST = tagOf('VERB', 'VBD');
const PARTICIPLE = tagOf('VERB', 'VBN');
const NO_TAG: Tag = { upos: 'X', xpos: '' };

const FORMS_OF_BE = wordSet('am is are was were be been');
/** Between a name and a preposition, these are verbs. */
const MORE_OFTEN_VERBS = wordSet('lives works work teaches runs plays likes loves studies');

/**
 * A tagger that knows it is reading statements about named things. The treebank has few of those, so
 * its tagger takes `Drabotan lives` for an adjective and a noun, and no parser recovers from that.
 */
export class StatementTagger extends Tagger {
  override *tag(text: string): Generator<TokenBlock> {
    for (const block of super.tag(text)) {
      for (let first = 0, end = 0; first < block.count; first = end) {
        end = sentenceEnd(block, first);
        new Revision(this, block, first, end).run();
      }
      yield block;
    }
  }
}

/** The tags of one sentence, from token `first` up to `end`. */
class Revision {
  private readonly tagger: Tagger;
  private readonly block: TokenBlock;
  private readonly first: number;
  private readonly end: number;

  constructor(tagger: Tagger, block: TokenBlock, first: number, end: number) {
    this.tagger = tagger;
    this.block = block;
    this.first = first;
    this.end = end;
  }

  run(): void {
    const { tags } = this.block;
    // Without a full stop, a line that has no verb may well be a heading.
    let lacksVerb =
      this.form(this.end - 1) === '.' &&
      !tags.subarray(this.first, this.end).some((tag) => isTensed(TAGS[tag]));
    for (let token = this.first; token < this.end; token++) {
      const tag = tags[token];
      const hidesName =
        tag === SINGULAR_NOUN || TAGS[tag].upos === 'ADJ' || (tag === PLURAL_NOUN && token > this.first);
      if (hidesName && this.isName(token)) tags[token] = NAME;
      else if (token === this.first && this.isPluralNoun(token)) tags[token] = PLURAL_NOUN;
      else if ((tag === SINGULAR_NOUN || tag === PLURAL_NOUN) && this.isVerb(token, lacksVerb)) {
        tags[token] = tag === PLURAL_NOUN ? SINGULAR_VERB : PLURAL_VERB;
        lacksVerb = false;
      } else if (tag === PAST && this.followsBe(token)) tags[token] = PARTICIPLE;
      else if (tag === PARTICIPLE && lacksVerb && this.isPastTense(token)) {
        tags[token] = PAST;
        lacksVerb = false;
      }
    }
  }

  private tag(token: number): Tag {
    return token >= this.first && token < this.end ? TAGS[this.block.tags[token]] : NO_TAG;
  }

  private form(token: number): string {
    return this.tagger.form(this.block.words[token]);
  }

  /** The token before this one, past any adverbs: `still`, `no longer`. */
  private leftOf(token: number): number {
    let left = token - 1;
    while (this.tag(left).upos === 'ADV' || this.tag(left).xpos === 'JJR') left--;
    return left;
  }

  private followsBe(token: number): boolean {
    const left = this.leftOf(token);
    return this.tag(left).upos === 'AUX' && FORMS_OF_BE.has(this.form(left));
  }

  /** `Tessera, a bank, merged with Corvid.` has no other word that could be its verb. */
  private isPastTense(token: number): boolean {
    const previous = this.tag(this.leftOf(token));
    if (previous.upos !== 'PROPN' && previous.xpos !== ',') return false;
    const hasAnother = this.block.tags.subarray(token + 1, this.end).includes(PARTICIPLE);
    return !hasAnother && this.form(token).endsWith('ed') && this.form(token + 1) !== 'by';
  }

  /** A name in the plural takes `the`, so `Tigers hunt deer` is about tigers. */
  private isPluralNoun(token: number): boolean {
    if (this.tag(token).upos !== 'PROPN' || !['VBP', 'VB'].includes(this.tag(token + 1).xpos)) return false;
    const form = this.form(token);
    const singular = form.slice(0, -1);
    const { lexicon } = this.tagger.cache;
    // `Russians` keep their capital, and their singular is an adjective too.
    return form.endsWith('s') && isOrdinaryWord(singular, lexicon) && !canBe('ADJ', singular, lexicon);
  }

  private isName(token: number): boolean {
    const { cache } = this.tagger;
    if (!/^\p{Lu}/u.test(cache.spelling(this.block.words[token]))) return false;
    const form = this.form(token);
    const next = this.tag(token + 1);
    if (next.xpos === 'HYPH') return false;
    if (!isKnownWord(form, cache.lexicon)) return true;
    const endsPhrase = next.upos === 'PUNCT' || next.upos === 'CCONJ';
    // `speaks Estonian, Finnish and Russian`
    if (token > this.first) return endsPhrase && this.tag(token).xpos === 'JJ';
    // In `Acme makes boats` a common noun would need an article, unless it named a stuff or an activity.
    const isNoun = this.tag(token).upos === 'NOUN';
    const isDescribed = isNoun && next.xpos === ',' && this.tag(token + 2).upos !== 'NOUN';
    const isSubject = isTensed(next)
      ? isNoun || next.upos === 'VERB'
      : this.tag(token).xpos === 'NNP' && next.upos === 'VERB';
    return (isSubject || isDescribed) && !form.endsWith('ing') && !namesStuff(form, cache.lexicon);
  }

  private isVerb(token: number, lacksVerb: boolean): boolean {
    const left = this.leftOf(token);
    const [previous, next] = [this.tag(left), this.tag(token + 1)];
    const followsLink = previous.upos === 'CCONJ' || previous.xpos === ',' || previous.xpos === '-RRB-';
    if (!followsLink && previous.upos !== 'PROPN') return false;
    if (next === NO_TAG || next.upos === 'PUNCT' || next.upos === 'CCONJ' || this.form(token + 1) === 'of')
      return false;
    const form = this.form(token);
    if (!canBe('VERB', form, this.tagger.cache.lexicon)) return false;
    const beyond = this.tag(left - 1);
    // A verb without -s needs a plural subject: `Marisol and Piet work`.
    if (this.tag(token).xpos === 'NN' && (followsLink || beyond.upos !== 'CCONJ')) return false;
    if (lacksVerb && previous.upos !== 'CCONJ') return true;
    const opensComplement = next.upos === 'ADP' || next.upos === 'DET' || next.upos === 'PROPN';
    // `their homes and lives in Ravda` and `the Ford works in Dagenham` are nouns after all.
    return (
      opensComplement &&
      MORE_OFTEN_VERBS.has(form) &&
      (followsLink ? beyond.xpos !== 'NNS' : beyond.upos !== 'DET')
    );
  }
}
