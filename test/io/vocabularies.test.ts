import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadAnalyzer } from '../../src/index.ts';
import { memorySource } from '../../src/io/source.ts';
import { readObo } from '../../src/io/vocabularies/obo.ts';
import { readTaxonomy } from '../../src/io/vocabularies/read-taxonomy.ts';
import { xlsx } from '../corpus/samples.ts';
import { mangled } from '../mangle.ts';
import { file } from '../sandbox.ts';

// Two roots; the tomato has two parents, the crab apple hangs below an obsolete term, and one link leaves the file.
const obo = `format-version: 1.2
[Term]
id: F:1
name: fruit
is_a: OUT:9 ! food
[Term]
id: F:2
name: vegetable
[Term]
id: F:3
name: tomato ! a comment
def: "Red, \\"round\\"." [a:b]
synonym: "love apple" EXACT []
is_a: F:1 {source="x"} ! fruit
is_a: F:2
[Term]
id: F:4
name: pome
is_a: F:1
is_obsolete: true
[Term]
id: F:5
name: Crab Apple
is_a: F:4! pome
[Typedef]
id: part_of
name: part of
`;
const turtle = `@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:scheme a s:ConceptScheme; s:prefLabel "Foods" .
:fruit s:prefLabel "Obst"@de, "fruit"@en; s:broader :food; s:narrower :tomato .
:vegetable s:prefLabel "vegetable" .
:tomato s:prefLabel "tomato"@en-GB; s:altLabel "love apple"@en; s:broader :vegetable .
:pome s:prefLabel "pome"; s:broader :fruit; <http://www.w3.org/2002/07/owl#deprecated> true .
:crab s:prefLabel "Crab Apple"; s:broader :pome .`;
const rdfXml = `<?xml version="1.0"?>
<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2004/02/skos/core#">
<Concept r:about="#fruit"><prefLabel>fruit</prefLabel><broader r:resource="#food"/>
  <narrower><Concept r:ID="crab"><prefLabel xml:lang="en">Crab Apple</prefLabel></Concept></narrower></Concept>
<Concept r:about="#vegetable"><prefLabel>vegetable</prefLabel></Concept>
<Concept r:about="#tomato"><prefLabel>tomato</prefLabel><altLabel>love apple</altLabel>
  <broader r:resource="#fruit"/><broader r:resource="#vegetable"/></Concept>
</r:RDF>`;
const table =
  'Foods\r\nParent;Child;Synonyms\r\nFruit;tomato;love_apple\r\n\r\nvegetable;Tomato;\r\nfruit;crab_apple;\r\n';
const lmf = `<LexicalResource><Lexicon id="t">
<LexicalEntry id="e1"><Lemma writtenForm="fruit" partOfSpeech="n"/><Sense synset="result" n="2"/><Sense synset="fruit" n="1"/></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="tomato" partOfSpeech="n"/><Sense synset="tomato"/></LexicalEntry>
<LexicalEntry id="e3"><Lemma writtenForm="love apple" partOfSpeech="n"/><Sense synset="tomato"/></LexicalEntry>
<LexicalEntry id="e4"><Lemma writtenForm="ripen" partOfSpeech="v"/><Sense synset="ripen"/></LexicalEntry>
<LexicalEntry id="e5"><Lemma writtenForm="Big Tom" partOfSpeech="n"/><Sense synset="tom"/></LexicalEntry>
<Synset id="result" partOfSpeech="n"/><Synset id="ripen" partOfSpeech="v"/>
<Synset id="fruit" partOfSpeech="n"><SynsetRelation relType="hyponym" target="tomato"/><SynsetRelation relType="hypernym" target="out"/></Synset>
<Synset id="tomato" partOfSpeech="n"><Definition>a red fruit</Definition></Synset>
<Synset id="tom" partOfSpeech="n"><SynsetRelation relType="instance_hypernym" target="tomato"/></Synset>
</Lexicon></LexicalResource>`;

const analyzerOf = (name, content) => loadAnalyzer({ taxonomy: file(name, content) });
const entropy = (counts) => {
  const total = counts.reduce((sum, count) => sum + count);
  return -counts.reduce((sum, count) => sum + (count / total) * Math.log2(count / total), 0);
};

test.each([
  ['a.obo', obo],
  ['a.ttl', turtle],
  ['a.rdf', rdfXml],
  ['a.csv', table],
  ['a.tsv', 'tomato\tfruit\ntomato\tvegetable\ncrab apple\tfruit\nfruit\t\n'],
  ['roots-first.txt', 'Foods\nfruit\nvegetable\ntomato;fruit|vegetable\ncrab apple;fruit\n'],
  ['quoted.tsv', '```tsv\n"tomato"\t"fruit"\n"tomato"\t"vegetable"\n"crab apple"\t"fruit"\n```\n'],
  [
    'titled.csv',
    'sep=,\nFoods, 2024\nCategory,Subcategory\nfruit,tomato\nvegetable,tomato\nfruit,crab apple\n',
  ],
  ['margin.csv', ',Foods,\n,tomato,fruit\n,tomato,vegetable\n,crab apple,fruit\n,fruit,\n'],
  ['export.csv', 'id,parent_id,name\n1,NULL,fruit\n2,NULL,vegetable\n3,1|2,tomato\n4,1,crab apple\n'],
  [
    'merged.xlsx',
    xlsx(
      {
        Notes: [['Ask before editing']],
        Foods: [
          ['Parent', 'Child'],
          ['fruit', 'tomato'],
          ['', 'crab apple'],
          ['vegetable', 'tomato'],
        ],
      },
      '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>',
    ),
  ],
])('%s gives the same four concepts', async (name, content) => {
  const analyzer = await analyzerOf(name, content);
  const score = analyzer.diversity('The fruit and the vegetables were better than the crab apples.');
  expect(score).toMatchObject({ nouns: 3, concepts: 4 });
  expect(score.diversity).toBeCloseTo(entropy([1, 1, 2, 2]), 12);
  expect(score.normalized).toBeCloseTo(score.diversity / 2, 12);
});

test.each([
  ['a.obo', obo],
  ['a.ttl', turtle],
  ['a.rdf', rdfXml],
  ['a.csv', table],
])('a synonym in %s finds its term and adds no concept', async (name, content) => {
  const score = (await analyzerOf(name, content)).diversity('LOVE_APPLE tomato', { lemmas: true });
  expect(score).toMatchObject({ nouns: 2, concepts: 1, diversity: 0 });
});

test('in WN-LMF each noun form is a concept, senses follow n, and instances lie outside', async () => {
  const score = (await analyzerOf('a.xml', lmf)).diversity('fruit', { lemmas: true });
  expect(score).toMatchObject({ concepts: 3, normalized: 1 });
});

test('an Open Multilingual Wordnet file takes its links from WordNet', async () => {
  // Animal, dog and poodle; the synsets between them have no word here.
  const tab =
    '# Test\tspa\turl\tCC0\n00015388-n\tspa:lemma\tanimal\n02084071-n\tspa:lemma\tperro\n02084071-n\tlemma\tcan\n02113335-n\tspa:lemma\tcaniche\n00001740-v\tspa:lemma\trespirar\n';
  const analyzer = await analyzerOf('a.tab', tab);
  expect(analyzer.diversity('animal', { lemmas: true }).diversity).toBeCloseTo(2, 12);
  expect(analyzer.diversity('Perro', { lemmas: true }).diversity).toBeCloseTo(1, 12);
});

test.each([
  ['cycle.csv', 'a,b\nb,c\nc,a\n', /cycle: "a" is a "b" is a "c" is a "a"/],
  ['wide.csv', 'a,b\nb,c,d\n', /wide.csv:2: too many columns/],
  ['bad.obo', '[Term]\nid: 1\nsynonym: apple\n', /bad.obo:3: .*double quotes/],
  ['cut.xml', lmf.slice(0, 300), /cut.xml:4: not valid XML/],
  ['cut.rdf', rdfXml.slice(0, rdfXml.indexOf('</r:RDF>')), /cut.rdf: .*ends inside/],
  ['bad.rdf', rdfXml.replace('</prefLabel>', '</other>'), /bad.rdf:3: not valid XML/],
  ['deep.xml', `<LexicalResource>${'<a>'.repeat(5000)}`, /nested deeper/],
  ['deep.rdf', rdfXml.replace('<Concept', '<Concept><related>'.repeat(5000)), /nested deeper/],
  [
    'entities.rdf',
    rdfXml
      .replace('?>', `?><!DOCTYPE r [<!ENTITY e "${'a'.repeat(500)}">]>`)
      .replace('love apple', '&e;'.repeat(500)),
    /entities expand/,
  ],
  ['empty.csv', '', /no nouns or terms/],
  [
    'classes.ttl',
    '<a> <http://www.w3.org/2000/01/rdf-schema#label> "a" .',
    /no concept with a skos:prefLabel/,
  ],
  ['late.csv', 'class,group\nsubclass,class\n', /late.csv:2: this reads like a header, but line 1/],
  ['two.xlsx', xlsx({ A: [['a', 'b']], B: [['c', 'd']] }), /several sheets could be the table: "A", "B"/],
])('%s is refused with its cause', (name, content, message) =>
  expect(analyzerOf(name, content)).rejects.toThrow(message),
);

test.each([
  ['a.obo', obo],
  ['a.xml', lmf],
  ['a.ttl', turtle],
  ['a.rdf', rdfXml],
  ['a.csv', table],
])('a mangled %s is read or clearly refused', (name, content) =>
  fc.assert(
    fc.asyncProperty(mangled(content, [...'"\\!{}[]:<>/=&;,|\t\r\n a']), async (text) => {
      await readTaxonomy(memorySource(name, text), undefined).catch((error) =>
        expect(error).toMatchObject({ name: 'InputError', file: name }),
      );
    }),
    { numRuns: 300 },
  ),
);

test('any name, definition and synonym survive the escapes of OBO', () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\!{}[]:= ntWé') }).map((middle) => `a${middle}z`);
  const escaped = (value) => value.replace(/["\\!{]/g, '\\$&');
  fc.assert(
    fc.property(text, text, text, (name, gloss, synonym) => {
      const stanza = `[Term]\nid: A:1\nname: ${escaped(name)} {by="me"} ! note\ndef: "${escaped(gloss)}" ["x"]\nsynonym: "${escaped(synonym)}" EXACT []`;
      expect(readObo(stanza, 'a.obo')).toMatchObject([{ id: 'A:1', forms: [name, synonym], gloss }]);
    }),
    { numRuns: 300 },
  );
});
