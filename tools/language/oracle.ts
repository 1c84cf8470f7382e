import { LEFT_ARC, RIGHT_ARC, SHIFT } from '../../src/language/parse-states.ts';

// A tree is the head of each word, numbered from 1; the root's head is 0.

/** Lifts each arc that crosses another to the head's head, since the transitions cannot build it. */
export function projective(original: Int32Array): Int32Array {
  const heads = original.slice();
  const governs = (head: number, word: number): boolean =>
    word === head || (word !== 0 && governs(head, heads[word]));
  const crosses = (word: number): boolean =>
    heads.some((_, other) => (other - word) * (other - heads[word]) < 0 && !governs(heads[word], other));
  for (let word = 1; word < heads.length; word++) {
    if (!crosses(word)) continue;
    heads[word] = heads[heads[word]];
    word = 0;
  }
  return heads;
}

/** The transitions that build a projective tree, joining two phrases as soon as the dependent is complete. */
export function transitionsOf(heads: Int32Array): number[] {
  const missing = new Int32Array(heads.length);
  for (const head of heads.subarray(1)) missing[head]++;
  const actions: number[] = [];
  const stack: number[] = [];
  for (let next = 1; next < heads.length || stack.length > 1; ) {
    const [second, top] = stack.slice(-2);
    if (stack.length > 1 && heads[second] === top) {
      actions.push(LEFT_ARC);
      stack.splice(-2, 1);
      missing[top]--;
    } else if (stack.length > 1 && heads[top] === second && missing[top] === 0) {
      actions.push(RIGHT_ARC);
      stack.pop();
      missing[second]--;
    } else {
      actions.push(SHIFT);
      stack.push(next++);
    }
  }
  return actions;
}
