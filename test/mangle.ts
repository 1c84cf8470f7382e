import fc from 'fast-check';

/** The text with up to three stretches of it replaced by some of the pieces. */
export function mangled(text: string, pieces: string[]) {
  const edit = fc.tuple(
    fc.nat(text.length),
    fc.nat(30),
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 3 }),
  );
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce((edited, [at, cut, added]) => edited.slice(0, at) + added + edited.slice(at + cut), text),
    );
}
