import fc from 'fast-check';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { packArchive, unpackArchive } from '../../src/core/archive.ts';
import { InputError } from '../../src/core/errors.ts';
import { VERSION } from '../../src/core/version.ts';

const format = { kind: 'model', version: 1 };
const contents = {
  names: ['é', '007'],
  layers: [{ weights: Float32Array.of(1.5, -2) }],
  ids: Int16Array.of(3),
};
const bytes = packArchive(format, contents);

test('nested arrays come back, from any alignment', () => {
  expect(unpackArchive(format, Uint8Array.of(0, ...bytes).subarray(1), 'm')).toEqual(contents);
});

test('any changed byte or lost tail is refused', () => {
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
      const damaged = bytes.map((byte, index) => (index === at ? byte ^ flip : byte));
      expect(() => unpackArchive(format, damaged, 'm')).toThrow(InputError);
      expect(() => unpackArchive(format, bytes.subarray(0, at), 'm')).toThrow(InputError);
    }),
  );
});

test('a newer file asks for an upgrade', () => {
  expect(() => unpackArchive(format, packArchive({ ...format, version: 2 }, {}), 'm')).toThrow(
    /^m: .*Upgrade/,
  );
});

test('the version is the package’s', () => expect(VERSION).toBe(manifest.version));
