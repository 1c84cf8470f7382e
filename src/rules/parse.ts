import { InputError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { type Atom, atomsOf, linksOf, type Rule, ruleText } from './rule.ts';

/** A well-formed rule of a shape that is not applied, with the reason. */
export interface SkippedRule {
  readonly skipped: string;
}

type Measures = Omit<Rule, 'rule' | 'head' | 'body' | 'exact'>;

const LONGEST_LINE = 5000;
/** A # inside a name has no spaces around it, or is followed by the name's closing quote. */
const CLOSING_COMMENT = /(?<=[).\d])\s+# [^"]*$/;
const HEAD_FIRST = ['<=', ':-', '<-', '⇐', '←'];
const BODY_FIRST = ['=>', '->', '⇒', '→'];
const ARROWS = [...HEAD_FIRST, ...BODY_FIRST];
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
/** A quoted name, an arrow, an IRI in angle brackets, a sign, or a word up to the next of those. */
const TOKEN = new RegExp(
  String.raw`${QUOTED}|${ARROWS.join('|')}|<[^\s<>]+>|[(),&∧]|[^\s(),&∧⇐⇒←→]+?(?=[\s(),&∧⇐⇒←→]|=>|->|$)`,
  'g',
);
/** AMIE's names end only at a space. */
const AMIE_TOKEN = new RegExp(String.raw`${QUOTED}|\S+`, 'g');
const AMIE_RULE = /^\?\w+ {2}.* => \?\w+ {2}/s;
const JOINER = /^(?:[,&∧^]|and|AND)$/;
const VARIABLE = /^(?:\?\w+|[A-Za-z]|[XYZxyz]\d)$/;
const NUMBER = String.raw`-?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][+-]?\d+)?%?`;
/** `0.9 `, `0.9::` as in ProbLog, or AnyBURL's three. */
const LEADING_NUMBERS = new RegExp(String.raw`^(?:${NUMBER}(?:::?\s*|\s+(?:::?\s+)?))+`);
/** After the last atom: ` 0.9`, `[90%]`, `(confidence 0.9)`, or AMIE's columns. */
const TRAILING_NUMBERS = new RegExp(
  String.raw`(?<=\)|\?\w{1,20}|\s[A-Z]|\S(?=\t))[\s.,:;@=[(]+?(?:conf(?:idence)?[\s:=]*)?((?:${NUMBER}\s+)*${NUMBER})[\s.)\]]*$`,
  'i',
);
const EXAMPLE = '0.9 lives_in(X,Y) <= married_to(X,A), lives_in(A,Y)';

const malformed = (fault: string): InputError => new InputError(`${fault}. Write a rule as: ${EXAMPLE}`);

export const hasArrow = (line: string): boolean => ARROWS.some((arrow) => line.includes(arrow));

function nameIn(words: readonly string[]): string {
  if (words.length !== 1 || !/^".*"$/s.test(words[0])) return words.join(' ');
  try {
    return JSON.parse(words[0]);
  } catch {
    return words[0].slice(1, -1);
  }
}

/** `r(X,A), s(A,Y)` */
function callAtoms(tokens: readonly string[]): Atom[] {
  const atoms: Atom[] = [];
  for (let start = 0; start < tokens.length; ) {
    while (JOINER.test(tokens[start]) && tokens[start + 1] !== '(') start++;
    if (start === tokens.length) break;
    const open = tokens.indexOf('(', start);
    let close = open;
    for (let depth = 1; open > start && depth > 0 && ++close < tokens.length; ) {
      depth += Number(tokens[close] === '(') - Number(tokens[close] === ')');
    }
    const comma = tokens.indexOf(',', open);
    if (open <= start || close === tokens.length || comma <= open + 1 || comma >= close - 1) {
      throw malformed('each atom needs a relation and two variables in brackets');
    }
    const between = (first: number, end: number): string => nameIn(tokens.slice(first, end));
    atoms.push({
      relation: between(start, open),
      from: between(open + 1, comma),
      to: between(comma + 1, close),
    });
    start = close + 1;
  }
  return atoms;
}

/** `?a r ?f  ?f s ?b`, or `(X, r, A) ∧ (A, s, Y)`. Between two variables a relation may have spaces. */
function tripleAtoms(tokens: readonly string[]): Atom[] {
  const words = tokens.filter((token) => !/^[(),]$/.test(token));
  const marked = words.some((word) => word.startsWith('?'));
  const isVariable = (word: string): boolean => VARIABLE.test(word) && word.startsWith('?') === marked;
  const atoms: Atom[] = [];
  for (let start = 0; start < words.length; ) {
    while (JOINER.test(words[start])) start++;
    const next = words.findIndex((word, at) => at > start + 1 && isVariable(word));
    const spaced =
      isVariable(words[start]) && next > 0 && (next === words.length - 1 || isVariable(words[next + 1]));
    const end = spaced ? next : start + 2;
    if (end >= words.length) throw malformed('each atom needs two variables and a relation');
    atoms.push({ relation: nameIn(words.slice(start + 1, end)), from: words[start], to: words[end] });
    start = end + 1;
  }
  return atoms;
}

/** Beside capitals or `?a`, a term of another style is an entity, however short. */
function areVariables(terms: readonly string[]): boolean {
  const styles = [/^\?/, /^[A-Z]/, /^[a-z]/];
  return (
    terms.every((term) => VARIABLE.test(term)) &&
    styles.some((style) => terms.every((term) => style.test(term)))
  );
}

function numbersIn(text: string): number[] {
  return (text.match(new RegExp(NUMBER, 'g')) ?? []).map((written) => {
    const number = Number.parseFloat(written.replace(',', '.')) / (written.endsWith('%') ? 100 : 1);
    if (!Number.isFinite(number)) throw malformed(`${written} is too large a number`);
    return number;
  });
}

/** AnyBURL has three numbers before the rule and AMIE six or more after it, negative where it left one out. */
function measuresOf(before: number[], after: number[]): Measures {
  const unstated = {
    support: null,
    bodySize: null,
    confidence: 1,
    pcaConfidence: null,
    pcaSide: null,
    headCoverage: null,
  };
  if (before.length === 3)
    return { ...unstated, support: before[1], bodySize: before[0], confidence: before[2] };
  if (after.length >= 6) {
    const [headCoverage, confidence, pcaConfidence, support, bodySize] = after.map((value) =>
      value < 0 ? null : value,
    );
    return {
      ...unstated,
      support,
      bodySize,
      confidence: confidence ?? pcaConfidence ?? -1,
      pcaConfidence,
      headCoverage,
    };
  }
  if (before.length + after.length > 1) throw malformed('expected one number, the confidence');
  return { ...unstated, confidence: before[0] ?? after[0] ?? 1 };
}

/** One line in AnyBURL's, AMIE's or Prolog's syntax, or the paper's. A rule with no number has confidence 1. */
export function parseRule(line: string): Rule | SkippedRule {
  if (line.length > LONGEST_LINE) throw malformed(`the line is longer than ${LONGEST_LINE} characters`);
  const [before = ''] = LEADING_NUMBERS.exec(line.trim()) ?? [];
  const rest = line.trim().slice(before.length).replace(CLOSING_COMMENT, '');
  const after = TRAILING_NUMBERS.exec(rest);
  const text = rest
    .slice(0, after?.index)
    .replace(/^∃\s*\w/, '')
    .replace(/[.;]$/, '');
  const tokens: string[] = text.match(AMIE_RULE.test(text) ? AMIE_TOKEN : TOKEN) ?? [];
  const arrow = tokens.findIndex((token) => ARROWS.includes(token));
  if (arrow < 0) throw malformed('there is no arrow between head and body');
  if (tokens.findLastIndex((token) => ARROWS.includes(token)) > arrow)
    throw malformed('there is more than one arrow; give each rule a line of its own');
  const sides = [tokens.slice(0, arrow), tokens.slice(arrow + 1)];
  if (BODY_FIRST.includes(tokens[arrow])) sides.reverse();
  const atomsIn = sides[0].indexOf('(') > 0 ? callAtoms : tripleAtoms;
  const [heads, atoms] = sides.map(atomsIn);
  if (heads.length !== 1) throw malformed('the arrow must point at exactly one atom');

  const measures = measuresOf(numbersIn(before), numbersIn(after?.[1] ?? ''));
  if (!(measures.confidence >= 0 && measures.confidence <= 1)) {
    throw new InputError(`a confidence lies from 0 to 1, and this one is ${measures.confidence}.`);
  }
  const [{ relation: head, from, to }] = heads;
  if (!areVariables([...heads, ...atoms].flatMap((atom) => [atom.from, atom.to]))) {
    return { skipped: 'it names an entity (a variable is one letter, or starts with ?)' };
  }
  if (atoms.length > LIMITS.ruleLength)
    return { skipped: `its body has more than ${LIMITS.ruleLength} atoms` };
  const path = linksOf(atoms, from, to);
  if (!path) return { skipped: "its body is not a single path between the head's two variables" };
  const body = atomsOf(path.links, path.parallel);
  return { rule: ruleText(head, body), head, body, ...measures, exact: measures.support !== null };
}
