import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unpackArchive } from '../../src/core/archive.ts';
import { Kernel } from '../../src/language/kernel.ts';
import { CLOSE_CALL } from '../../src/language/layout.ts';
import { Lexicon } from '../../src/language/lexicon.ts';
import { score } from '../../src/language/linear-model.ts';
import { TAGGER_FORMAT } from '../../src/language/tagger.ts';
import { WordCache } from '../../src/language/word-cache.ts';
import { describeWord } from '../../src/language/word-traits.ts';
import { PROSE, tokens, weights } from './models.ts';

const model = unpackArchive(TAGGER_FORMAT, weights('tagger'));
const lexicon = new Lexicon(model.lexicon);
const kernel = new Kernel(() => 0);
kernel.weights.set(model.weights);
const cache = new WordCache(lexicon, kernel);

function tagOneByOne(words) {
  return words.map((word, token) => {
    const { candidates, features } = describeWord(word, lexicon);
    kernel.run.describeNear(token);
    kernel.run.describeWide(token);
    const sum = (tag, ...parts) => parts.reduce((total, part) => total + score(model.weights, part, tag), 0);
    const rank =
      (...parts) =>
      (tag) =>
        256 * sum(tag, features, ...parts) + tag;
    const floor = Math.max(...candidates.map(rank(kernel.near))) - 256 * CLOSE_CALL;
    const close = candidates.filter((tag) => rank(kernel.near)(tag) >= floor);
    kernel.block.tags[token] = Math.max(...close.map(rank(kernel.near, kernel.wide))) & 0xff;
    return kernel.block.tags[token];
  });
}

test('the kernel chooses as the linear model does, from left to right', () => {
  const word = fc.constantFrom(...tokens(PROSE).map(({ text }) => text));
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 30, size: 'max' }), (words) => {
      kernel.putSentence(words.map((spelling) => cache.slotOf(spelling)));
      kernel.run.tagBlock(words.length, false);
      expect([...kernel.block.tags.subarray(0, words.length)]).toEqual(tagOneByOne(words));
    }),
  );
});
