/*
 * One main tier of a CHAT transcript, reduced to what the speaker meant to say. Every kept word stays at
 * its offset and all else becomes spaces, so a noun's `start` points into the file.
 */

interface Piece {
  readonly start: number;
  readonly text: string;
}

export interface SpokenWords {
  /** As long as the tier. */
  readonly text: string;
  /** The language that a precode such as `[- spa]` gives the whole utterance. */
  readonly language?: string;
  /** What is wrong with the tier, if anything. The words that could be read are kept. */
  readonly fault?: string;
}

const BULLET = '\u0015';
/** A time bullet, a bracketed code, a terminator or linker, a group's edge, or a word. */
const TOKEN = new RegExp(
  `${BULLET}[^${BULLET}]*${BULLET}?|\\[[^[\\]]*\\]?|\\+[^\\s<>[\\]\\p{L}]*<?|[<>\\]]|[^\\s<>[\\]${BULLET}]+`,
  'gu',
);
/** Repetition, retracing, reformulation, false start, unclear retracing, and material marked as excluded. */
const WITHDRAWS = /^\[(\/{1,3}|\/[-?]|e)\]$/;
const REPLACES = /^\[::? /;
/** Events, fillers and fragments (`&`), omitted words (`0`), pauses, untranscribed speech, uncoded fillers. */
const NOT_A_WORD = /^(?:[&0]|\([\d.:]+\)$|(?:xxx?|yyy?|www|u+[hm]+|erm?|h?m{2,}|hm)$)/i;
/** Forms marked as babble, filled pause, interjection, letters, onomatopoeia, another language, song and the like. */
const NOT_LEXICAL = /@(?:b|fp|i|k|ls?|o|p|s|si|u|wp|x)(?![a-z])/;
/** Stress, lengthening, overlap brackets with their index, and the rest of conversation analysis's marks. */
const PROSODY = /[⌈⌉⌊⌋]\d?|↫[^↫]*↫|[ˈˌ]|[^\p{L}\p{M}\p{N}'’+_\-,.?!“”"]/gu;

function spelled(token: string): string {
  if (token.startsWith('+')) return /[.?]/.exec([...token].reverse().join(''))?.[0] ?? '';
  if (token === '„' || token === '‡') return ',';
  if (NOT_A_WORD.test(token) || NOT_LEXICAL.test(token)) return '';
  return token
    .replace(/[@$].*/, '')
    .replace(PROSODY, '')
    .replace(/[+_]/g, ' ');
}

export function spokenWords(tier: string): SpokenWords {
  const kept: Piece[] = [];
  const openGroups: number[] = [];
  // A code applies to the word or <group> before it: the kept pieces from this index on.
  let scope = 0;
  let language: string | undefined;
  let fault: string | undefined;

  for (const { 0: token, index: start } of tier.matchAll(TOKEN)) {
    if (token === '<') {
      openGroups.push(kept.length);
    } else if (token === '>') {
      if (openGroups.length === 0) fault ??= '">" closes no group';
      scope = openGroups.pop() ?? scope;
    } else if (token === ']' || (token.startsWith('[') && !token.endsWith(']'))) {
      fault ??= 'a square bracket has no partner';
    } else if (WITHDRAWS.test(token)) {
      kept.splice(scope);
    } else if (REPLACES.test(token)) {
      kept.splice(scope);
      for (const word of token.slice(0, -1).matchAll(/(?<=\s)\S+/g)) {
        kept.push({ start: start + word.index, text: spelled(word[0]) });
      }
    } else if (token.startsWith('[- ')) {
      language = token.slice(3, -1).trim();
    } else if (!token.startsWith('[') && !token.startsWith(BULLET)) {
      scope = kept.push({ start, text: spelled(token) }) - 1;
    }
  }
  if (openGroups.length > 0) fault ??= '"<" opens a group that is never closed';

  let text = '';
  for (const piece of kept) text += ' '.repeat(piece.start - text.length) + piece.text;
  return { text: text.padEnd(tier.length), language, fault };
}
