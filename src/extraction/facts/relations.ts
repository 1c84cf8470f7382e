import type { Clause } from '../syntax/clauses.ts';
import { type Tense, tenseOf } from '../syntax/tense.ts';
import { childrenOf, type Node, wordSet } from '../syntax/tree.ts';

export const TYPE_OF = 'type_of';

/** `lemma:past`, or `lemma:past:participle` where the two differ. */
const IRREGULAR = new Map(
  [
    ...wordSet(`arise:arose:arisen be:was:been bear:bore:born beat:beat:beaten become:became:become begin:began:begun
  bend:bent bind:bound bite:bit:bitten blow:blew:blown break:broke:broken breed:bred bring:brought build:built
  buy:bought cast:cast catch:caught choose:chose:chosen come:came:come cost:cost cut:cut deal:dealt dig:dug
  do:did:done draw:drew:drawn drink:drank:drunk drive:drove:driven eat:ate:eaten fall:fell:fallen feed:fed feel:felt
  fight:fought find:found flee:fled fly:flew:flown forbid:forbade:forbidden forget:forgot:forgotten
  forgive:forgave:forgiven freeze:froze:frozen get:got give:gave:given go:went:gone grow:grew:grown hang:hung have:had
  hear:heard hide:hid:hidden hit:hit hold:held hurt:hurt keep:kept know:knew:known lay:laid lead:led leave:left
  lend:lent let:let lie:lay:lain lose:lost make:made mean:meant meet:met overcome:overcame:overcome
  oversee:oversaw:overseen overthrow:overthrew:overthrown pay:paid put:put quit:quit read:read rebuild:rebuilt
  rewrite:rewrote:rewritten ride:rode:ridden ring:rang:rung rise:rose:risen run:ran:run say:said see:saw:seen
  seek:sought sell:sold send:sent set:set shake:shook:shaken shoot:shot show:showed:shown shut:shut sing:sang:sung
  sink:sank:sunk sit:sat sleep:slept speak:spoke:spoken spend:spent split:split spread:spread stand:stood
  steal:stole:stolen stick:stuck strike:struck swim:swam:swum take:took:taken teach:taught tear:tore:torn tell:told
  think:thought throw:threw:thrown undergo:underwent:undergone understand:understood undertake:undertook:undertaken
  wake:woke:woken wear:wore:worn win:won withdraw:withdrew:withdrawn write:wrote:written`),
  ].map((entry) => {
    const [lemma, past, participle = past] = entry.split(':');
    return [lemma, { past, participle }];
  }),
);

/** What has once been born, founded or written stays so: `was born in` and `is born in` are one relation. */
const LASTING =
  wordSet(`born founded co-founded established built rebuilt created invented discovered written composed
  painted designed published released launched formed constructed completed raised educated trained buried killed
  murdered destroyed named renamed elected appointed awarded acquired bought sold opened filmed recorded directed
  developed incorporated signed`);

/** `a shop owned by Aino` is hers now; `a song sung by Aino` is over. */
const ONGOING = wordSet(
  'own run lead head manage operate control employ support use know love surround border coach teach',
);

export function relationName(...words: readonly string[]): string {
  return words.filter(Boolean).join(' ').toLowerCase().replaceAll(' ', '_');
}

function presentForm(lemma: string): string {
  if (lemma === 'be') return 'is';
  if (lemma === 'have') return 'has';
  if (/[^aeiou]y$/.test(lemma)) return `${lemma.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh|[^o]o)$/.test(lemma) ? `${lemma}es` : `${lemma}s`;
}

function regularPast({ lemma, form }: Node): string {
  if (form !== lemma && form.endsWith('ed')) return form;
  if (lemma.endsWith('e')) return `${lemma}d`;
  if (/[^aeiou]y$/.test(lemma)) return `${lemma.slice(0, -1)}ied`;
  // The -ing form shows whether the last consonant doubles.
  return form !== lemma && form.endsWith('ing') ? `${form.slice(0, -3)}ed` : `${lemma}ed`;
}

function withParticle(form: string, verb: Node): string {
  return relationName(form, ...childrenOf(verb, 'compound:prt').map((particle) => particle.form));
}

function participleOf(verb: Node): string {
  return verb.xpos === 'VBN' ? verb.form : (IRREGULAR.get(verb.lemma)?.participle ?? regularPast(verb));
}

export function isLasting(verb: Node): boolean {
  return LASTING.has(participleOf(verb));
}

/** `lives` for live, lives and is living; `lived` for lived, has lived and was living. */
export function activeForm(verb: Node, tense: Tense): string {
  if (tense === 'present') return withParticle(presentForm(verb.lemma), verb);
  const past = IRREGULAR.get(verb.lemma)?.past ?? (verb.xpos === 'VBD' ? verb.form : regularPast(verb));
  return withParticle(past, verb);
}

/** `married` for is married, and `was_married` for a state that may have ended. */
export function passiveForm(verb: Node, tense: Tense): string {
  return stateForm(withParticle(participleOf(verb), verb), isLasting(verb) ? 'present' : tense);
}

/** A relation made from a noun, adjective or participle: `capital_of`, `was_capital_of`. */
export function stateForm(state: string, tense: Tense): string {
  return relationName(tense === 'past' ? 'was' : '', state);
}

/** The tense in which a passive clause is restated from its agent's side. */
export function agentTense(clause: Clause): Tense {
  if (isLasting(clause.head)) return 'past';
  if (clause.auxiliaries.length > 0 || !clause.parent) return tenseOf(clause);
  return ONGOING.has(clause.head.lemma) ? tenseOf(clause.parent) : 'past';
}
