import { wordSet } from '../syntax/tree.ts';

export const NEGATORS = wordSet('not never neither nor cannot no none nobody nothing nowhere no-one noone');

/** The statement has ended, or nearly never holds. */
export const WEAKENERS = wordSet(`formerly anymore hardly scarcely barely rarely seldom almost nearly
  falsely wrongly mistakenly erroneously incorrectly`);

/** The writer does not vouch for the clause that holds one of these. */
export const HEDGES =
  wordSet(`allegedly reportedly supposedly purportedly reputedly ostensibly apparently seemingly
  presumably probably possibly perhaps maybe likely unlikely hopefully ideally arguably conceivably potentially
  hypothetically theoretically putatively doubtfully according`);

export const CONDITIONS = wordSet('if unless whether whenever lest otherwise suppose supposing assuming');

/** Conditions of several words. */
export const CONDITION_PHRASES = [
  'as long as',
  'so long as',
  'as soon as',
  'as though',
  'in case',
  'in the event',
  'on condition',
  'on the condition',
  'on the assumption',
  'provided that',
  'providing that',
  'in theory',
  'in principle',
  'with luck',
  'with any luck',
  'as far as i',
  'as far as we',
].map((phrase) => phrase.split(' '));

/** Verbs of saying, thinking, wishing and doubting: what they introduce is not the writer's own statement. */
export const REPORTING_VERBS =
  wordSet(`say tell claim allege assert state report announce declare insist maintain argue
  contend suggest imply hint write add reply answer explain testify swear warn whisper shout boast joke complain
  admit deny dispute refute doubt question ask wonder think believe suspect guess reckon suppose assume presume
  imagine feel fear worry hear gather estimate predict forecast expect speculate hope wish dream pray pretend
  demand propose recommend request promise bet rumor rumour seem appear indicate mention remark note comment
  consider figure trust`);

export const REPORTING_ADJECTIVES = wordSet(
  'afraid sure unsure certain confident convinced hopeful worried possible',
);

/** Nouns for what is said or thought. They set a scene (`in the novel`) or introduce a clause (`the rumour is that`). */
export const REPORTING_NOUNS =
  wordSet(`rumor rumour gossip legend myth hearsay claim allegation theory hypothesis
  belief opinion view mind imagination dream fantasy scenario story tale novel film movie fiction version
  idea notion suggestion telling speculation assumption guess hope wish plan lie`);

/** As a predicate, each of these takes back what went before: `…, but that is false`. */
export const RETRACTIONS =
  wordSet(`false untrue wrong incorrect doubtful uncertain unclear unconfirmed unproven
  lie myth rumor rumour hoax nonsense`);

/** The writer who uses one of these takes the clause after it for true. */
export const FACTIVE_VERBS = wordSet('know realize realise discover regret');

/** To do one of these is to do what follows it. */
export const IMPLICATIVE_VERBS = wordSet('begin start continue keep manage get happen resume');

/** Words that open a clause which holds whenever the main clause is put forward. */
export const FACTUAL_MARKERS = wordSet('because since although though whereas');
/** With the past tense these tell of an event; with the present, of a condition. */
export const TIME_MARKERS = wordSet('when while whilst after as once where');

/** What is looked or hoped for need not exist. */
export const SEEKING_VERBS =
  wordSet(`want need seek look search hope wish dream imagine plan require prefer lack
  wait ask long expect`);

/** A `former mayor` is no mayor. */
export const UNREAL_ADJECTIVES =
  wordSet(`former ex erstwhile onetime sometime previous past retired alleged supposed
  purported reputed rumored rumoured suspected presumed apparent possible probable potential likely unlikely
  prospective future aspiring wannabe would-be so-called self-styled self-proclaimed fake false imaginary
  fictitious hypothetical next intended proposed planned expected putative`);

export const FUTURE_WORDS = wordSet('tomorrow tonight soon someday shortly');

/** What follows one of these prepositions is left out of the statement, or only compared with it. */
export const EXCLUDING_MARKERS = wordSet('without except excluding instead rather unlike despite barring');
