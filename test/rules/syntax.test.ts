import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { readRules } from '../../src/io/graphs/rule-files.ts';
import { memorySource } from '../../src/io/source.ts';
import { formatRule, RULE_SYNTAXES } from '../../src/rules/format.ts';
import { parseRule } from '../../src/rules/parse.ts';
import { atomsOf, ruleText } from '../../src/rules/rule.ts';

const RULE = 'lives_in(X,Y) <= married_to(X,A), lives_in(A,Y)';

describe('parsing a rule', () => {
  it.each([
    `0.9 ${RULE}`,
    `10\t9\t0.9\t${RULE}`,
    `10 9 0.9 ${RULE}`,
    `0,9: ${RULE}`,
    `${RULE}\t0.9`,
    `${RULE} [90%]`,
    `${RULE} (confidence 0.9)`,
    '0.9::lives_in(X, Z) :- lives_in(Y, Z), married_to(X, Y).',
    'married_to(x, y) & lives_in(y, z) -> lives_in(x, z)  .9',
    'married_to(?p,?q) and lives_in(?q,?r)=>lives_in(?p,?r) : 0.9',
    '0.9 ∃Y(X, married_to, Y) ∧ (Y, lives_in, Z) → (X, lives_in, Z).',
    'X married_to Y, Y lives_in Z => X lives_in Z 0.9',
    '?a married_to ?f ?f lives_in ?b => ?a lives_in ?b 0.9',
    '?f  lives_in  ?b  ?a  married_to  ?f   => ?a  lives_in  ?b\t0.5\t0.9\t0.95\t9\t10\t9\t-1',
    '?f  lives_in  ?b  ?a  married_to  ?f   => ?a  lives_in  ?b\t0,5\t-9,000000\t0,9\t9\t-1\t10\t-1',
  ])('reads %j', (line) => {
    expect(parseRule(line)).toMatchObject({ rule: RULE, confidence: 0.9 });
  });

  it('takes a rule without a number as certain, and relations with spaces as they are', () => {
    const expected = {
      head: 'child of',
      body: [{ relation: 'parent of', from: 'Y', to: 'X' }],
      confidence: 1,
    };
    expect(parseRule('child of(X,Y) <= parent of(Y,X)')).toMatchObject(expected);
    expect(parseRule('?b  parent of  ?a   => ?a  child of  ?b')).toMatchObject(expected);
  });

  it.each([
    ['5\t4\t0.8\tlives_in(X,Ravda) <= works_at(X,Ravda)', /names an entity/],
    ['5\t4\t0.8\tgender(X,/m/05zppz) <= ', /names an entity/],
    ['5\t4\t0.8\tborn_in(X,Paris_(Texas)) <= lives_in(X,A)', /names an entity/],
    ['?a  works_at  Ravda   => ?a  lives_in  Ravda\t0.5\t0.9\t0.95\t9\t10\t9\t-1', /names an entity/],
    ['r(X,Y) <= s(X,A), t(Y,B)', /not a single path/],
    ['r(X,Y) <= s(X,Y), t(X,A), u(A,Y)', /not a single path/],
  ])('skips %j, and says why', (line, reason) => {
    expect(parseRule(line).skipped).toMatch(reason);
  });

  it.each([
    ['lives_in(X,Y)', /no arrow/],
    ['lives_in(X,Y) <= married_to(X', /two variables/],
    [`90 ${RULE}`, /from 0 to 1/],
    [`1e999 9 0.9 ${RULE}`, /too large/],
    ['a(X,Y) <= b(X,Y) <= c(X,Y)', /more than one arrow/],
    ['a(X,Y), b(X,Y) <= c(X,Y)', /exactly one atom/],
  ])('refuses %j', (line, reason) => {
    expect(() => parseRule(line)).toThrow(reason);
  });

  it('meets any text with a rule, a reason or an InputError', () => {
    const unit = fc.constantFrom(...'rXYA(),"\\ \t&.?<>1%', '<=', '=>', '?a', ' and ', '0.5', 'r(X,Y)');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 16, size: 'max' }), (line) => {
        try {
          const parsed = parseRule(line);
          expect(parsed.skipped ?? parsed.rule).toBeTypeOf('string');
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { numRuns: 3000 },
    );
  });
});

describe('rule files', () => {
  const relation = fc.oneof(
    fc.constantFrom(
      'and',
      '<=',
      '=>',
      '<r>',
      '?a',
      'X',
      '0.5',
      '1:a',
      '#',
      '%',
      '//a',
      '[',
      '{"',
      'a b',
      'f(x)',
      '∃r',
      'a\u2028b',
      'rule',
      'a\t1',
    ),
    fc.string({ minLength: 1, maxLength: 5 }),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 3 }),
  );
  const links = fc.array(fc.record({ relation, backward: fc.boolean() }), { minLength: 1, maxLength: 4 });

  it.each(RULE_SYNTAXES)('read back from %s syntax, whatever the names', async (syntax) => {
    await fc.assert(
      fc.asyncProperty(relation, links, fc.boolean(), async (head, links, parallel) => {
        const body = atomsOf(links, parallel && links.length === 2);
        const stated = { rule: ruleText(head, body), head, body, support: 3, bodySize: 4, confidence: 0.75 };
        const line = formatRule(
          { ...stated, pcaConfidence: 1, pcaSide: 'X', headCoverage: 0.5, exact: true },
          syntax,
        );
        expect(await readRules(memorySource('rules', line))).toMatchObject([stated]);
      }),
      { numRuns: 600 },
    );
  });

  it("pass over comments and AMIE's log, and report what is skipped with its line", async () => {
    const log = `Loading files...\nRule\tHead Coverage\n# mine\n${RULE} # usually\nr(X,c) <= s(X,c)\nMining done in 1 s`;
    const skipped = [];
    const rules = await readRules(memorySource('out.txt', log), {
      onSkip: (_, { line }) => skipped.push(line),
    });
    expect([rules.map(({ rule }) => rule), skipped]).toEqual([[RULE], [5]]);
  });

  it('may be a table with its columns in any order, and a confidence that must be a number', async () => {
    const table = (cell) => memorySource('r.csv', `My rules\n\nConfidence ;Rule \n${cell};${RULE}\n`);
    expect(await readRules(table('0,9'))).toMatchObject([{ rule: RULE, confidence: 0.9 }]);
    await expect(readRules(table('n/a'))).rejects.toThrow(/r.csv:4: the confidence "n\/a" is not a number/);
  });

  it('name the line of a fault, and refuse a file with nothing to apply', async () => {
    await expect(readRules(memorySource('r.txt', `${RULE}\nnonsense`))).rejects.toThrow(
      /r.txt:2: there is no arrow/,
    );
    await expect(readRules(memorySource('r.txt', 'r(X,c) <= s(X,c)'))).rejects.toThrow(
      /r.txt:1: no rule .* names an entity/,
    );
  });
});
