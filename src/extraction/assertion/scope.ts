import { isClausal, isQuote } from '../syntax/phrases.ts';
import {
  after,
  before,
  childOf,
  isName,
  isNominal,
  isSubject,
  isVerb,
  type Node,
  wordSet,
} from '../syntax/tree.ts';
import {
  CONDITION_PHRASES,
  CONDITIONS,
  FACTIVE_VERBS,
  HEDGES,
  NEGATORS,
  REPORTING_ADJECTIVES,
  REPORTING_NOUNS,
  REPORTING_VERBS,
  RETRACTIONS,
} from './cues.ts';

const DENIAL_ENDS = wordSet(', ; : ) — – -- but and yet because although though while whereas who so');
const CONTRASTS = wordSet('but yet although though whereas');
const PAUSES = wordSet(', — – -- - (');
const LINKS = wordSet('and but who which where when while because');
const FOCUS = wordSet('only just merely');
const PHRASE_OPENERS = new Set(CONDITION_PHRASES.map(([first]) => first));

/**
 * How far each cue reaches, judged by word order alone. The tree says the same when it is right; this
 * keeps a wrong attachment from turning a denial or a rumour into a fact.
 */
export class Scopes {
  /** Whether a quotation is still open at the sentence's end. */
  readonly endsInQuotation: boolean;
  private readonly words: readonly Node[];
  private readonly denied: boolean[];
  private readonly suspended: boolean[];

  constructor(words: readonly Node[], startsInQuotation: boolean) {
    this.words = words;
    this.denied = new Array(words.length).fill(false);
    this.suspended = new Array(words.length).fill(isQuestion(words) || isCommand(words));
    let quoted = startsInQuotation;
    for (const word of words) {
      if (isQuote(word)) quoted = opensQuotation(word);
      if (quoted) this.suspended[word.index] = true;
      if (isNegator(word) || word.xpos === 'MD') this.deny(word);
      else if (!isName(word) || word.index === 0) this.suspendAround(word);
    }
    this.endsInQuotation = quoted;
  }

  /** Whether the word closely follows a negation or a modal verb. */
  isDenied(word: Node): boolean {
    return this.denied[word.index];
  }

  /** Whether the word lies in a question, condition, quotation, report or guess. */
  isSuspended(word: Node): boolean {
    return this.suspended[word.index];
  }

  private deny(negator: Node): void {
    let from = after(negator);
    // `lives there no more`
    if ((from?.form === 'more' || from?.form === 'longer') && (after(from)?.upos ?? 'PUNCT') === 'PUNCT') {
      this.denied.fill(true, startOfReach(negator), negator.index);
    }
    // `is not, however, a doctor`
    if (from?.form === ',')
      from = this.words.find(({ index, form }) => index > negator.index + 1 && form === ',');
    if (!from) return;
    this.denied[from.index] = true;
    for (let word = after(from); word && !DENIAL_ENDS.has(word.form); word = after(word))
      this.denied[word.index] = true;
  }

  private suspendAround(cue: Node): void {
    const condition = isCondition(cue);
    const reachesBack = condition || isHedge(cue) || isReportingTag(cue);
    if (reachesBack || introducesClause(cue)) {
      const [from, to] = asideAround(cue) ?? [startOfReach(cue), endOfReach(cue, condition)];
      this.suspended.fill(true, reachesBack ? from : cue.index + 1, to);
    } else if (RETRACTIONS.has(cue.lemma) && childOf(cue, 'cop')) this.suspended.fill(true, 0, cue.index);
  }
}

/** A cue inside `, who allegedly owns a yacht,` or `, possibly a spy,` reaches no further than that. */
function asideAround({ sentence, index }: Node): [from: number, to: number] | undefined {
  const comma = sentence.findLast((word) => word.index < index && word.form === ',');
  if (!comma) return undefined;
  const describes =
    comma.index === index - 1 && sentence[index].upos === 'ADV' && sentence[index + 1]?.lemma === 'a';
  if (!describes && !['who', 'whose'].includes(after(comma)?.form ?? '')) return undefined;
  const resumes = sentence.findLast(
    (word) => word.index > index && word.form === ',' && isVerb(after(word) ?? word),
  );
  return [comma.index, resumes?.index ?? sentence.length];
}

function startOfReach(cue: Node): number {
  // `probably` before a verb speaks of that verb; set off or at the end, of all that went before.
  const isLocal = cue.upos === 'ADV' && HEDGES.has(cue.form) && after(cue)?.upos !== 'PUNCT';
  const boundary = cue.sentence.findLast(
    (word) =>
      word.index < cue.index &&
      // `…, but only if` limits what went before.
      (word.form === ';' ||
        (CONTRASTS.has(word.form) && after(word)?.form !== 'only') ||
        (isLocal && word.form === 'and' && word.head !== undefined && isClausal(word.head))),
  );
  return boundary?.index ?? 0;
}

/** A report ends where the writer takes over with `, but` and a new subject. A condition does not. */
function endOfReach(cue: Node, conditional: boolean): number {
  const turns = (word: Node): boolean => {
    const next = after(word) ?? word;
    return (
      CONTRASTS.has(word.form) &&
      before(word)?.form === ',' &&
      word.index > cue.index + 3 &&
      next.form !== 'that' &&
      !isVerb(next)
    );
  };
  const boundary = cue.sentence.find(
    (word) => word.index > cue.index && (word.form === ';' || (!conditional && turns(word))),
  );
  return boundary?.index ?? cue.sentence.length;
}

export function isNegator(word: Node): boolean {
  if (!NEGATORS.has(word.lemma) && !NEGATORS.has(word.form)) return false;
  const next = after(word);
  // `not only` affirms; `No. 5` denies nothing.
  if (word.lemma === 'not') return !FOCUS.has(next?.form ?? '');
  return word.form !== 'no' || next?.form !== '.';
}

/** A question mark, or an auxiliary in first place, which also opens `Had he stayed, …`. */
function isQuestion(words: readonly Node[]): boolean {
  const [first, second] = words;
  if (first.upos === 'AUX' && first.xpos !== 'VBG') return true;
  if (first.xpos.startsWith('W') && second?.upos === 'AUX') return true;
  return words.slice(-3).some(({ form }) => form.includes('?'));
}

function isCommand([first]: readonly Node[]): boolean {
  return first.xpos === 'VB' || first.form === 'please';
}

function opensQuotation(quote: Node): boolean {
  if ('“‘``'.includes(quote.form)) return true;
  const previous = before(quote);
  const touchesLeft = previous?.end === quote.start && !'(:['.includes(previous.form);
  return '"\''.includes(quote.form) && !touchesLeft && after(quote)?.start === quote.end;
}

function isCondition(word: Node): boolean {
  if (CONDITIONS.has(word.form)) return true;
  if (word.form === 'provided' || word.form === 'providing') {
    if (word.index === 0 || (before(word)?.form === ',' && after(word)?.upos !== 'ADP')) return true;
    if (nextVerb(word) && word.sentence.slice(0, word.index).some(({ upos }) => upos === 'VERB')) return true;
  }
  return (
    PHRASE_OPENERS.has(word.form) &&
    CONDITION_PHRASES.some((phrase) => phrase.every((form, offset) => after(word, offset)?.form === form))
  );
}

/** `perhaps`, or a scene such as `In Ivan's dream`. */
function isHedge(word: Node): boolean {
  if (HEDGES.has(word.form) || (word.form === 'per' && (word.index === 0 || isName(after(word) ?? word))))
    return true;
  if (!REPORTING_NOUNS.has(word.lemma) || word.upos !== 'NOUN') return false;
  const preposition = childOf(word, 'case');
  if (preposition?.form !== 'in' && preposition?.form !== 'by') return false;
  return preposition.index === 0 || ['opinion', 'view', 'dream', 'imagination', 'mind'].includes(word.lemma);
}

function hasClauseAfter(word: Node): boolean {
  return word.sentence.some((later) => later.index > word.index && isSubject(later));
}

function nextVerb(word: Node): Node | undefined {
  for (let next = after(word); next && next.form !== ';'; next = after(next)) {
    if (isVerb(next) && next.relation !== 'amod') return next;
  }
  return undefined;
}

/** Taggers often take `claims` for a noun, after a name or at the end of `…, the paper claims.` */
function isReportingVerb(word: Node): boolean {
  if (!REPORTING_VERBS.has(word.lemma)) return false;
  const previous = before(word);
  if (isVerb(word)) return word.relation !== 'amod';
  return (
    previous !== undefined &&
    (isName(previous) || (word.xpos === 'NNS' && previous.upos === 'NOUN' && after(word)?.form === '.'))
  );
}

/** `the boat that Aino bought`, but not `the claim that Aino lied`. */
function opensRelative(that: Node): boolean {
  return that.head?.relation === 'acl:relcl' && !REPORTING_NOUNS.has(before(that)?.lemma ?? '');
}

/** Whether the word hands the rest of its sentence over to another speaker, or to no one. */
export function introducesClause(word: Node): boolean {
  if (word.form === 'that' && (word.relation === 'mark' || (word.xpos === 'IN' && !opensRelative(word)))) {
    return !FACTIVE_VERBS.has(before(word)?.lemma ?? '');
  }
  if (isNominal(word) && (REPORTING_NOUNS.has(word.lemma) || word.lemma === 'word')) {
    const next = after(word);
    if (next && (next.form === ':' || ['be', 'have', 'go'].includes(next.lemma))) return hasClauseAfter(next);
  }
  if (REPORTING_ADJECTIVES.has(word.form) && after(word)?.upos !== 'ADP' && before(word)?.upos !== 'DET')
    return hasClauseAfter(word);
  if (!isReportingVerb(word)) return false;
  const verb = nextVerb(word);
  if (!verb) return false;
  if (word.children.some(({ relation }) => relation === 'ccomp' || relation === 'xcomp')) return true;
  // In `reports to Maria and lives in Ravda` the next verb opens no clause of the report.
  const link = before(verb)?.upos === 'ADV' ? before(verb, 2) : before(verb);
  const hasObject = word.children.some(({ relation }) => relation === 'obj' || relation === 'obl');
  return !(
    hasObject &&
    link &&
    (LINKS.has(link.form) || link.xpos === 'WDT') &&
    !(nextVerb(verb) && link.upos === 'PRON')
  );
}

/** `…, Ivan said.`, `…, says Ivan`, `…, or so he claims`. */
function isReportingTag(word: Node): boolean {
  if (!isReportingVerb(word) || word.xpos === 'VBG' || after(word)?.form === 'that') return false;
  let opening = word;
  for (
    let previous = before(word);
    previous && !PAUSES.has(previous.form) && !isQuote(previous);
    previous = before(previous)
  ) {
    opening = previous;
  }
  if (
    opening.index === 0 ||
    word.sentence.slice(opening.index, word.index).some(({ form }) => LINKS.has(form))
  )
    return false;
  const next = after(word);
  if (next === undefined || next.upos === 'PUNCT') return true;
  const followsClause = word.sentence.slice(0, opening.index).some(isVerb);
  return followsClause && !introducesClause(word) && !(opening === word && next.upos === 'ADP');
}
