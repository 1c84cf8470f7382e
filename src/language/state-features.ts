import { ROLES } from './linear-model.ts';
import {
  BELOW,
  FIRST_WORD,
  HEAD,
  INNER_LEFT,
  INNER_RIGHT,
  LEFT,
  LEFT_CLASSES,
  MARKER,
  NEXT,
  RIGHT,
  RIGHT_CLASSES,
  RIGHT_MARKER,
} from './parse-states.ts';
import { distanceOf, type TaggedSentence } from './tagged-sentence.ts';

export const STATE_FEATURES = 83;

/**
 * The evidence for a state's next transition. `top`, `second` and so on are the heads of the phrases on the stack;
 * `next`, `later` and `last` are the three words to come.
 */
export function describeState(
  sentence: TaggedSentence,
  fields: Int32Array,
  state: number,
  features: Int32Array,
): void {
  const { words, tags, classes, kinds, categories } = sentence;
  const below = fields[state + BELOW];
  const deeper = fields[below + BELOW];
  const top = fields[state + HEAD];
  const second = fields[below + HEAD];
  const third = fields[deeper + HEAD];
  const next = fields[state + NEXT];

  const topWord = Math.imul(words[top], ROLES[0]);
  const topTag = Math.imul(tags[top], ROLES[1]);
  const topClass = Math.imul(classes[top], ROLES[2]);
  const topKind = Math.imul(kinds[top], ROLES[3]);
  const topCategory = Math.imul(categories[top], ROLES[4]);
  const topLeft = Math.imul(tags[fields[state + LEFT]], ROLES[5]);
  const topLeftWord = Math.imul(words[fields[state + LEFT]], ROLES[6]);
  const topInnerLeft = Math.imul(tags[fields[state + INNER_LEFT]], ROLES[7]);
  const topRight = Math.imul(tags[fields[state + RIGHT]], ROLES[8]);
  const topRightWord = Math.imul(words[fields[state + RIGHT]], ROLES[9]);
  const topMarker = Math.imul(words[fields[state + MARKER]], ROLES[10]);
  const topLefts = Math.imul(fields[state + LEFT_CLASSES] + 1, ROLES[11]);
  const topRights = Math.imul(fields[state + RIGHT_CLASSES] + 1, ROLES[12]);
  const topFirst = Math.imul(words[fields[state + FIRST_WORD]], ROLES[13]);
  const topLast = Math.imul(tags[next - 1], ROLES[14]);

  const secondWord = Math.imul(words[second], ROLES[15]);
  const secondTag = Math.imul(tags[second], ROLES[16]);
  const secondClass = Math.imul(classes[second], ROLES[17]);
  const secondKind = Math.imul(kinds[second], ROLES[18]);
  const secondCategory = Math.imul(categories[second], ROLES[19]);
  const secondLeft = Math.imul(tags[fields[below + LEFT]], ROLES[20]);
  const secondLeftWord = Math.imul(words[fields[below + LEFT]], ROLES[21]);
  const secondRight = Math.imul(tags[fields[below + RIGHT]], ROLES[22]);
  const secondRightWord = Math.imul(words[fields[below + RIGHT]], ROLES[23]);
  const secondInnerRight = Math.imul(tags[fields[below + INNER_RIGHT]], ROLES[24]);
  const secondMarker = Math.imul(words[fields[below + MARKER]], ROLES[25]);
  const secondRightMarker = Math.imul(words[fields[below + RIGHT_MARKER]], ROLES[26]);
  const secondLefts = Math.imul(fields[below + LEFT_CLASSES] + 1, ROLES[27]);
  const secondRights = Math.imul(fields[below + RIGHT_CLASSES] + 1, ROLES[28]);
  const secondLast = Math.imul(tags[fields[state + FIRST_WORD] - 1], ROLES[29]);

  const thirdWord = Math.imul(words[third], ROLES[30]);
  const thirdTag = Math.imul(tags[third], ROLES[31]);
  const fourthClass = Math.imul(classes[fields[fields[deeper + BELOW] + HEAD]], ROLES[32]);
  const nextWord = Math.imul(words[next], ROLES[33]);
  const nextTag = Math.imul(tags[next], ROLES[34]);
  const nextKind = Math.imul(kinds[next], ROLES[35]);
  const laterWord = Math.imul(words[next + 1], ROLES[36]);
  const laterTag = Math.imul(tags[next + 1], ROLES[37]);
  const lastTag = Math.imul(tags[next + 2], ROLES[38]);
  const verbAhead = Math.imul(sentence.verbAhead[next], ROLES[39]);
  const distance = Math.imul(distanceOf(top - second), ROLES[40]);
  const between = Math.imul(sentence.between(second, top), ROLES[41]);
  const thirdMarker = Math.imul(words[fields[deeper + MARKER]], ROLES[43]);
  const thirdLefts = Math.imul(fields[deeper + LEFT_CLASSES] + 1, ROLES[44]);
  const afterSecond = Math.imul(tags[second + 1], ROLES[45]);
  const beforeTop = Math.imul(tags[top - 1], ROLES[46]);
  const pair = topClass + secondClass;

  let count = 0;
  // Each word alone
  features[count++] = topWord;
  features[count++] = topTag;
  features[count++] = topWord + topTag;
  features[count++] = secondWord;
  features[count++] = secondTag;
  features[count++] = secondWord + secondTag;
  features[count++] = nextWord + nextTag;
  features[count++] = laterWord + topClass;
  // The two phrases that an arc would join
  features[count++] = topTag + secondTag;
  features[count++] = topWord + secondWord;
  features[count++] = topWord + secondTag;
  features[count++] = topTag + secondWord;
  features[count++] = topKind + secondClass;
  features[count++] = topClass + secondKind;
  features[count++] = topCategory + secondCategory + pair;
  features[count++] = pair + distance;
  features[count++] = topWord + distance;
  features[count++] = secondWord + distance;
  features[count++] = topTag + secondTag + between;
  features[count++] = afterSecond + beforeTop + pair;
  features[count++] = topCategory + secondWord;
  // How they are introduced
  features[count++] = topMarker + distance + pair;
  features[count++] = topMarker + topWord + secondWord;
  features[count++] = topMarker + secondWord;
  features[count++] = topMarker + secondWord + topCategory;
  features[count++] = topMarker + secondTag + topTag;
  features[count++] = topMarker + topWord + secondClass;
  features[count++] = topMarker + secondCategory + pair;
  features[count++] = topMarker + secondMarker + pair;
  features[count++] = topMarker + secondRightMarker + pair;
  features[count++] = topMarker + secondRightWord;
  features[count++] = topMarker + thirdWord;
  features[count++] = topMarker + thirdTag + pair;
  features[count++] = secondMarker + topTag + secondTag;
  features[count++] = topFirst + pair;
  // The dependents that they have
  features[count++] = topTag + secondTag + topLeft;
  features[count++] = topTag + secondTag + topRight;
  features[count++] = topTag + secondTag + secondLeft;
  features[count++] = topTag + secondTag + secondRight;
  features[count++] = topLeftWord + secondTag;
  features[count++] = topRightWord + topClass;
  features[count++] = secondLeftWord + pair;
  features[count++] = secondRightWord + pair;
  features[count++] = topTag + topLeft + topInnerLeft;
  features[count++] = secondTag + secondRight + secondInnerRight;
  features[count++] = topLefts + topTag + secondClass;
  features[count++] = topLefts + secondLefts + pair;
  features[count++] = topRights + pair;
  features[count++] = secondRights + pair + topLeft;
  features[count++] = secondRights + secondWord + topClass;
  features[count++] = topLefts + topWord;
  features[count++] = secondLast + topLeft + pair;
  features[count++] = secondLefts + secondTag + topMarker;
  // What lies deeper in the stack
  features[count++] = thirdMarker + thirdTag + pair;
  features[count++] = thirdLefts + secondLefts + secondClass;
  features[count++] = topTag + secondTag + thirdTag;
  features[count++] = thirdWord + pair;
  features[count++] = thirdTag + fourthClass + pair;
  features[count++] = thirdTag + secondWord + topClass;
  // What is still to come
  features[count++] = secondMarker + pair + nextTag;
  features[count++] = secondLefts + pair + nextTag;
  features[count++] = topLefts + topClass + nextTag;
  features[count++] = topTag + nextTag;
  features[count++] = topWord + nextWord;
  features[count++] = topWord + nextTag;
  features[count++] = topTag + nextWord;
  features[count++] = topClass + nextKind;
  features[count++] = topTag + secondTag + nextTag;
  features[count++] = pair + nextWord;
  features[count++] = secondWord + topClass + nextTag;
  features[count++] = topWord + secondClass + nextTag;
  features[count++] = topTag + nextTag + laterTag;
  features[count++] = topTag + nextWord + laterTag;
  features[count++] = topWord + nextTag + laterTag;
  features[count++] = topClass + nextWord + laterWord;
  features[count++] = pair + nextTag + laterTag;
  features[count++] = topClass + nextTag + laterTag + lastTag;
  features[count++] = topTag + topLeft + nextTag;
  features[count++] = topTag + topRight + nextTag;
  features[count++] = topLast + nextTag + topClass;
  features[count++] = topMarker + topClass + nextWord;
  features[count++] = verbAhead + pair + topLeft;
  features[count++] = verbAhead + topTag + nextTag;
}
