import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { xlsx } from '../corpus/samples.ts';
import { cliPath, file, semlens } from '../sandbox.ts';

/* The readers' own tests run the source. These run the copies of their libraries that the build has cut down. */

const SKOS = 'http://www.w3.org/2004/02/skos/core#';

test.each([
  ['a.xlsx', xlsx({ Sheet: [['text'], ['A dog & a cat.']] })],
  ['a.html', '<p>A dog &amp; a cat.</p>'],
])('the bundle reads %s', (name, content) => {
  expect(semlens(['nouns', file(name, content)]).rows.map(({ lemma }) => lemma)).toEqual(['dog', 'cat']);
});

test.each([
  [
    'terms.ttl',
    `@prefix s: <${SKOS}> . <u:a> s:prefLabel "pet" . <u:b> s:prefLabel "dog" ; s:broader <u:a> .`,
  ],
  [
    'terms.rdf',
    `<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="${SKOS}">
      <s:Concept r:about="u:a"><s:prefLabel>pet</s:prefLabel></s:Concept>
      <s:Concept r:about="u:b"><s:prefLabel>dog</s:prefLabel><s:broader r:resource="u:a"/></s:Concept>
    </r:RDF>`,
  ],
])('the bundle reads %s', (name, content) => {
  const { rows } = semlens(['diversity', '--lemmas', '--text', 'pet', '--taxonomy', file(name, content)]);
  expect(rows).toMatchObject([{ diversity: 1, concepts: 2 }]);
});

test('the entry loads neither half of the library before it knows the command', () => {
  expect(readFileSync(cliPath, 'utf8')).not.toMatch(/(?:from|import)"[^"]*\/(?:text|graph|inference)\.js"/);
});
