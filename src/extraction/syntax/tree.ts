import { NO_HEAD, type PartOfSpeech, type Word } from '../../language/sentence.ts';

/** A word with links to its head and its dependents. */
export interface Node {
  readonly index: number;
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** In lower case, for comparing with lists of words. */
  readonly form: string;
  lemma: string;
  upos: PartOfSpeech;
  xpos: string;
  /** The Universal Dependencies relation to the head, such as `nsubj:pass`. */
  relation: string;
  head: Node | undefined;
  /** In the sentence's order. */
  readonly children: Node[];
  /** All the words of the sentence. */
  readonly sentence: readonly Node[];
}

export function treeOf(words: readonly Word[]): Node[] {
  const nodes: Node[] = [];
  for (const { text, start, end, lemma, upos, xpos, relation } of words) {
    nodes.push({
      index: nodes.length,
      text,
      start,
      end,
      form: text.toLowerCase(),
      lemma: lemma.toLowerCase(),
      upos,
      xpos,
      relation,
      head: undefined,
      children: [],
      sentence: nodes,
    });
  }
  for (const node of nodes) {
    const { head } = words[node.index];
    // A tree from a file may hold a cycle.
    if (head === NO_HEAD || dominates(node, nodes[head])) continue;
    node.head = nodes[head];
    node.head.children.push(node);
  }
  return nodes;
}

/** A set from a list of words between spaces. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

export const inOrder = (left: Node, right: Node): number => left.index - right.index;
export const before = (node: Node, steps = 1): Node | undefined => node.sentence[node.index - steps];
export const after = (node: Node, steps = 1): Node | undefined => node.sentence[node.index + steps];

export function childOf(node: Node, relation: string): Node | undefined {
  for (const child of node.children) if (child.relation === relation) return child;
  return undefined;
}

export function childrenOf(node: Node, relation: string): Node[] {
  return node.children.filter((child) => child.relation === relation);
}

export function firstWord(node: Node): Node {
  let first = node;
  while (first.children.length > 0 && first.children[0].index < first.index) first = first.children[0];
  return first;
}

export function lastWord(node: Node): Node {
  let last = node;
  for (let next = last.children.at(-1); next && next.index > last.index; next = last.children.at(-1))
    last = next;
  return last;
}

export function dominates(ancestor: Node, node: Node): boolean {
  for (let above: Node | undefined = node; above; above = above.head) if (above === ancestor) return true;
  return false;
}

/** Moves a word, with all that depends on it, unless that would make a cycle. */
export function attach(node: Node, head: Node | undefined, relation: string): void {
  if (head && dominates(node, head)) return;
  node.head?.children.splice(node.head.children.indexOf(node), 1);
  node.head = head;
  node.relation = relation;
  head?.children.push(node);
  head?.children.sort(inOrder);
}

export const isCapitalised = ({ text, form }: Node): boolean => text[0] !== form[0];
export const isName = (node: Node): boolean => node.upos === 'PROPN';
export const isNominal = ({ upos }: Node): boolean =>
  upos === 'NOUN' || upos === 'PROPN' || upos === 'PRON' || upos === 'NUM';
export const isSubject = ({ relation }: Node): boolean => relation.startsWith('nsubj');
export const isAuxiliary = ({ relation }: Node): boolean => relation.startsWith('aux');
export const isVerb = ({ upos }: Node): boolean => upos === 'VERB' || upos === 'AUX';
export const isPlural = ({ xpos }: Node): boolean => xpos === 'NNS' || xpos === 'NNPS';
export const isTensed = ({ xpos }: Pick<Node, 'xpos'>): boolean =>
  xpos === 'VBZ' || xpos === 'VBD' || xpos === 'VBP' || xpos === 'MD';

const BREAKS = wordSet(', ( [ -lrb- -- — – ; :');

/** Whether a comma, bracket or dash parts a dependent from what stands before it. */
export function isSetOff(node: Node): boolean {
  const first = firstWord(node);
  return BREAKS.has(first.form) || BREAKS.has(before(first)?.form ?? '');
}

export function isOfPhrase(node: Node): boolean {
  return node.relation === 'nmod' && childOf(node, 'case')?.form === 'of' && !isSetOff(node);
}

/** The words as the text has them; a single space stands for any other white space and for a gap. */
export function spell(words: readonly Node[]): string {
  let text = '';
  let previous: Node | undefined;
  for (const word of words) {
    text += previous === undefined || previous.end === word.start ? word.text : ` ${word.text}`;
    previous = word;
  }
  return text;
}
