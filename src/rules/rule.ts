import { reversed } from '../graph/adjacency.ts';

/** `relation(from, to)`, between two variables. */
export interface Atom {
  readonly relation: string;
  readonly from: string;
  readonly to: string;
}

/**
 * A closed-path rule (eq. 1): where the body holds, so does `head(X, Y)`. The body's atoms lead from X through
 * A, B, … to Y, each running either way; or they are two atoms over X and Y. A count is null where a rule
 * from a file did not state it.
 */
export interface Rule {
  /** Such as `lives_in(X,Y) <= married_to(X,A), lives_in(A,Y)`. */
  readonly rule: string;
  readonly head: string;
  readonly body: readonly Atom[];
  /** The distinct pairs (X, Y) that satisfy both the body and the head. */
  readonly support: number | null;
  /** The distinct pairs that satisfy the body. */
  readonly bodySize: number | null;
  /** support / bodySize, or what the rule's author gave. */
  readonly confidence: number;
  /** As confidence, over only those pairs whose more functional side has some fact of the head relation. */
  readonly pcaConfidence: number | null;
  /** That side. */
  readonly pcaSide: 'X' | 'Y' | null;
  /** support / facts of the head relation. */
  readonly headCoverage: number | null;
  /** False where the counts are estimated from a sample. */
  readonly exact: boolean;
}

/** Whether a rule's variables must stand for different entities (as in AnyBURL) or may coincide (as in AMIE). */
export const BINDINGS = ['distinct', 'any'] as const;
export type Bindings = (typeof BINDINGS)[number];

/** A body in numbers: the steps from X to Y, or, if `parallel`, two steps that each lead from X to Y. */
export interface Body {
  readonly steps: readonly number[];
  readonly parallel: boolean;
}

/** The same body, from Y to X. Parallel steps stand in ascending order. */
export function reversedBody({ steps, parallel }: Body): Body {
  const turned = steps.map(reversed);
  return { steps: parallel ? turned.sort((a, b) => a - b) : turned.reverse(), parallel };
}

/** The variables between X and Y, in order. */
const BETWEEN = 'ABCDEFGHIJ';

/** A link of a body: a relation, followed from its subject to its object or back. */
export interface Link {
  readonly relation: string;
  readonly backward: boolean;
}

export function atomsOf(links: readonly Link[], parallel: boolean): Atom[] {
  return links.map(({ relation, backward }, place) => {
    const near = parallel || place === 0 ? 'X' : BETWEEN[place - 1];
    const far = parallel || place === links.length - 1 ? 'Y' : BETWEEN[place];
    return backward ? { relation, from: far, to: near } : { relation, from: near, to: far };
  });
}

/** The reverse of `atomsOf`, for atoms in any order and with any variables. Undefined if they are no closed path. */
export function linksOf(
  atoms: readonly Atom[],
  start: string = 'X',
  end: string = 'Y',
): { links: Link[]; parallel: boolean } | undefined {
  const touches = ({ from, to }: Atom, variable: string): boolean => from === variable || to === variable;
  const linkFrom = (atom: Atom, near: string): Link => ({
    relation: atom.relation,
    backward: atom.to === near,
  });
  if (start === end || atoms.some(({ from, to }) => from === to)) return undefined;
  if (atoms.length === 2 && atoms.every((atom) => touches(atom, start) && touches(atom, end))) {
    return { links: atoms.map((atom) => linkFrom(atom, start)), parallel: true };
  }
  const links: Link[] = [];
  let left = atoms;
  for (let near = start; near !== end; ) {
    const next = left.filter((atom) => touches(atom, near));
    if (next.length !== 1) return undefined;
    links.push(linkFrom(next[0], near));
    left = left.filter((atom) => atom !== next[0]);
    near = next[0].from === near ? next[0].to : next[0].from;
  }
  return left.length === 0 ? { links, parallel: false } : undefined;
}

const PLAIN_NAME =
  /^(?!.*(?:<=|=>|<-|->|:-)|(?:and|AND)$|[\d.,-]+%?:)[^\s\p{C}"'(),&∧^#%?∃<=⇐⇒←→][^\s\p{C}"(),&∧⇐⇒←→]*$/u;

/** A relation as a rule spells it: in JSON's quotes if it could be taken for syntax. */
export function spelled(relation: string): string {
  return PLAIN_NAME.test(relation) ? relation : JSON.stringify(relation);
}

/** In AnyBURL's syntax. */
export function ruleText(
  head: string,
  body: readonly Atom[],
  spell: (relation: string) => string = spelled,
): string {
  const atoms = body.map(({ relation, from, to }) => `${spell(relation)}(${from},${to})`);
  return `${spell(head)}(X,Y) <= ${atoms.join(', ')}`;
}
