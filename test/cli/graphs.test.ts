import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { file, scratch, semlens } from '../sandbox.ts';

const VILLAGE = 'examples/village.tsv';
const BY_HAND = ['examples/dimitar.tsv', '--rules', 'examples/dimitar.rules'];

describe('rules and inspect', () => {
  it('read standard input and print rows', () => {
    const village = readFileSync(VILLAGE);
    expect(semlens(['inspect', '-'], village).rows).toMatchObject([{ facts: 362, relations: 6 }]);
    expect(semlens(['rules', '-', '--max-length', '1'], village).rows).toMatchObject([
      {
        head: 'married_to',
        body: [{ relation: 'married_to', from: 'Y', to: 'X' }],
        support: 88,
        bodySize: 89,
        exact: true,
      },
    ]);
  });

  it('leave an existing output alone on bad input', () => {
    const output = file('kept.jsonl', 'before');
    const { status, stderr } = semlens(['rules', '-', '-o', output], 'a\tr\tb\nc\td\n');
    expect([status, readFileSync(output, 'utf8')]).toEqual([1, 'before']);
    expect(stderr).toMatch(/^semlens: stdin:2: expected 3 columns/);
  });
});

describe('complete', () => {
  it('takes back the rules that were written in any format', () => {
    const results = ['anyburl', 'amie', 'jsonl', 'json', 'csv'].map((format) => {
      const rules = semlens(['rules', VILLAGE, '--min-confidence', '0.9', '--format', format]).stdout;
      return semlens(['complete', VILLAGE, '--rules', '-', '--no-learn', '--format', 'tsv'], rules).stdout;
    });
    expect(results[0]).toContain('Dimitar\tlives_in\tRavda\n');
    expect(new Set(results).size).toBe(1);
  });

  it('shows the best of what it pruned when nothing is kept', () => {
    const pruned = join(scratch, 'pruned.nt');
    const { status, stdout, stderr } = semlens([
      'complete',
      ...BY_HAND,
      '--threshold',
      '0.95',
      '--pruned',
      pruned,
    ]);
    expect([status, stdout]).toEqual([0, '']);
    expect(stderr).toMatch(/pruned 1 below 0.95.*Nothing reached.*0.900 {2}Dimitar {2}lives_in {2}Ravda/s);
    expect(semlens(['inspect', pruned]).rows[0].facts).toBe(1);
  });

  it('writes neither file if one of them cannot be written', () => {
    const pruned = join(scratch, 'unwritten.tsv');
    const { status } = semlens([
      'complete',
      ...BY_HAND,
      '--pruned',
      pruned,
      '-o',
      join(scratch, 'no/such/folder.tsv'),
    ]);
    expect([status, existsSync(pruned)]).toEqual([1, false]);
  });
});

describe('check', () => {
  it('explains on a terminal, reports an unknown name with its line, and goes on', () => {
    const model = join(scratch, 'dimitar.model');
    semlens(['learn', ...BY_HAND, '-o', model]);
    const claims = 'Dimitr\tlives_in\tRavda\nDimitar\tlives_in\tRavda\n';
    const { status, stdout, stderr } = semlens(
      ['check', model, '-', '--explain', '--format', 'table'],
      claims,
    );
    expect(status).toBe(1);
    expect(stderr).toMatch(/stdin:1: unknown entity "Dimitr". Nearest: "Dimitar"/);
    expect(stdout).toMatch(
      /0.900 +kept +rule-confidence.*given with confidence 0.9.*Daniela {2}lives_in {2}Ravda/s,
    );
  });
});
