import type { Clause } from '../syntax/clauses.ts';
import { conjunctionOf, conjunctsOf, hasSubject, isClausal, markerOf } from '../syntax/phrases.ts';
import { tenseOf } from '../syntax/tense.ts';
import { before, childOf, firstWord, isName, isSetOff, isTensed, type Node } from '../syntax/tree.ts';
import {
  FACTIVE_VERBS,
  FACTUAL_MARKERS,
  IMPLICATIVE_VERBS,
  REPORTING_VERBS,
  SEEKING_VERBS,
  TIME_MARKERS,
  WEAKENERS,
} from './cues.ts';
import { isCorrected, isExcluded, isGeneric, isNegative, isQualified, isUnreal } from './qualifiers.ts';
import { introducesClause, isNegator, type Scopes } from './scope.ts';

/**
 * `asserted`: the writer states it. `withheld`: denied, ended, modal or future, in the writer's own voice, so
 * that what it takes for granted still holds (`Dimitar, a doctor, does not smoke`). `suspended`: asked,
 * supposed or reported, and nothing inside it holds either.
 */
type Standing = 'asserted' | 'withheld' | 'suspended';

/** Which clauses and phrases of one sentence the writer asserts. Whatever no rule here admits is not asserted. */
export class Assertions {
  private readonly standings = new Map<Clause, Standing>();
  private readonly scopes: Scopes;

  /** `clauses` has each clause after the one that holds it. */
  constructor(clauses: readonly Clause[], scopes: Scopes) {
    this.scopes = scopes;
    for (const clause of clauses) this.standings.set(clause, this.judge(clause));
  }

  holds(clause: Clause | undefined): boolean {
    return this.standing(clause) === 'asserted';
  }

  /** The conjuncts of an argument that the statement holds of: none of `Sofia or Varna`, one of `Sofia, not Varna`. */
  affirmed(head: Node): Node[] {
    const conjuncts = conjunctsOf(head);
    if (conjuncts.length > 1 && ['or', 'nor', '/'].includes(conjunctionOf(conjuncts))) return [];
    return conjuncts.filter(
      (conjunct) => !this.scopes.isDenied(conjunct) && !isNegative(conjunct) && !isExcluded(conjunct),
    );
  }

  private standing(clause: Clause | undefined): Standing {
    return (clause && this.standings.get(clause)) ?? 'suspended';
  }

  private judge(clause: Clause): Standing {
    const { head, verb } = clause;
    if (this.scopes.isSuspended(verb ?? head) || !this.isPutForward(clause)) return 'suspended';
    if (!verb) return isDisowned(head) ? 'withheld' : 'asserted';
    if (isAlternative(clause) || dependsOnOccasion(clause)) return 'suspended';
    const denied = this.scopes.isDenied(verb) || (this.scopes.isDenied(head) && !isCorrected(head));
    const handsOver = head === verb && introducesClause(verb);
    return denied || handsOver || isQualified(clause) || this.sharesQualification(clause)
      ? 'withheld'
      : 'asserted';
  }

  /** Whether the clause's place in the sentence lets it state anything. */
  private isPutForward(clause: Clause): boolean {
    const { origin, parent, joinedTo, head, subject } = clause;
    if (joinedTo) {
      const contrasts = origin === 'main' && hasSubject(head) && childOf(head, 'cc')?.form === 'but';
      if (subject === undefined || joinedTo.subject === undefined) return false;
      return contrasts || this.standing(joinedTo) !== 'suspended';
    }
    const marker = openerOf(head);
    switch (origin) {
      case 'main':
        if (marker !== '' && !FACTUAL_MARKERS.has(marker)) return false;
        if (parent && (REPORTING_VERBS.has(parent.head.lemma) || this.standing(parent) === 'suspended'))
          return false;
        return subject !== undefined && !isClausal(subject) && hasTense(clause);
      case 'complement':
        return (
          this.holds(parent) &&
          head.relation === 'ccomp' &&
          FACTIVE_VERBS.has(head.head?.lemma ?? '') &&
          marker === 'that'
        );
      case 'controlled':
        return (
          this.holds(parent) && parent?.subject === subject && IMPLICATIVE_VERBS.has(head.head?.lemma ?? '')
        );
      case 'adverbial':
        if (FACTUAL_MARKERS.has(marker)) return this.standing(parent) !== 'suspended' && hasTense(clause);
        if (TIME_MARKERS.has(marker))
          return this.holds(parent) && (tenseOf(clause) === 'past' || marker.startsWith('wh'));
        return marker === '' && this.holds(parent) && !hasSubject(head) && isAside(clause);
      default:
        return this.describesSomethingReal(clause);
    }
  }

  private describesSomethingReal({ parent, antecedent, head, origin, verb }: Clause): boolean {
    if (!antecedent || (origin === 'participle' && verb?.xpos === 'VB')) return false;
    // A sentence without a verb, such as a caption, may still hold an apposition.
    if (parent && this.standing(parent) === 'suspended') return false;
    if (origin === 'apposition') return true;
    if (isName(antecedent) && (isSetOff(head) || this.holds(parent))) return true;
    if (!parent || !this.holds(parent) || isNegative(antecedent) || this.scopes.isDenied(antecedent))
      return false;
    if (antecedent === parent.head) return !isUnreal(antecedent);
    if (SEEKING_VERBS.has(parent.head.lemma) && antecedent !== parent.subject) return false;
    return isSetOff(head) || !isGeneric(antecedent);
  }

  /** `may live in Ravda and work in Sofia`, `never lived in Ravda and worked in Sofia`. */
  private sharesQualification(clause: Clause): boolean {
    const { joinedTo: first, head, verb, auxiliaries } = clause;
    if (!first || !verb || hasSubject(head)) return false;
    if (first.subject && isNegative(first.subject)) return true;
    const ownAuxiliary = auxiliaries.some((auxiliary) => auxiliary.head === head);
    const firstGoesOn = first.head.children.some(
      (child) => child.index < head.index && childOf(child, 'mark')?.form === 'to',
    );
    if (!ownAuxiliary && firstGoesOn && (verb.xpos === 'VB' || verb.xpos === 'VBP')) return true;
    if (!ownAuxiliary && !isTensed(verb) && auxiliaries.length === 0 && first.origin === 'main') return true;
    if (this.holds(first)) return false;
    const turns = childOf(head, 'cc')?.form === 'but' || head.children.some(({ form }) => form === 'now');
    if (ownAuxiliary || verb.lemma === 'be') return !hasTense(clause);
    if (turns) return !isTensed(verb);
    // Only a finite verb that cannot depend on the first one's auxiliary starts afresh.
    return !(
      first.auxiliaries.length > 0 &&
      (verb.xpos === 'VBZ' || (verb.xpos === 'VBD' && first.verb?.xpos !== 'VBN'))
    );
  }
}

/** The word that opens a subordinate clause: `because`, `when`, `to`. */
function openerOf(head: Node): string {
  const opener =
    markerOf(head, 'mark')[0] ??
    head.children.find(({ xpos, index }) => xpos === 'WRB' && index < head.index);
  return opener?.form ?? '';
}

/** `Kiril, no doctor,` and `Kiril, formerly a teacher,` */
function isDisowned(description: Node): boolean {
  const first = firstWord(description);
  const lead = description.sentence.slice((before(first) ?? first).index, description.index);
  return lead.some((word) => isNegator(word) || WEAKENERS.has(word.form) || word.form === 'soon');
}

function hasTense({ verb, auxiliaries }: Clause): boolean {
  const first = auxiliaries[0] ?? verb;
  return first !== undefined && isTensed(first);
}

/** `Born in Varna, she …`; but not `busy building a boat`. */
function isAside({ head, verb, parent }: Clause): boolean {
  const isParticiple = verb?.xpos === 'VBG' || verb?.xpos === 'VBN';
  return isParticiple && (isSetOff(head) || head.index < (parent?.head.index ?? 0));
}

/** Either side of `lives in Ravda or works in Sofia`. */
function isAlternative({ head, joinedTo }: Clause): boolean {
  return (joinedTo?.head ?? head).children.some(
    (child) =>
      child.relation === 'conj' &&
      (child.upos === 'VERB' || childOf(child, 'cop')) &&
      childOf(child, 'cc')?.form === 'or',
  );
}

/** `When it rains, he stays in Ravda`. */
function dependsOnOccasion(clause: Clause): boolean {
  return (
    tenseOf(clause) === 'present' &&
    clause.head.children.some(
      (child) => child.relation === 'advcl' && ['when', 'once'].includes(openerOf(child)),
    )
  );
}
