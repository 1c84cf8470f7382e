import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { markdownProse } from '../../src/io/documents/markdown.ts';
import { docx, pdf, read } from './samples.ts';

describe('Markdown', () => {
  test.each([
    ['---\ntitle: x\n---\n# Cats #\nsleep', 'Cats sleep'],
    ['Cats\n====\n\n---\n\ndogs', 'Cats dogs'],
    ['a\n\n````js\ncode\n```\nmore\n````\nb', 'a b'],
    ['- a\n  ~~~\n  code\n  ~~~\n- [x] b', 'a b'],
    ['a\n\n    code\n\nb\n    wrapped', 'a b wrapped'],
    ['1. a\n\n    more of the item', 'a more of the item'],
    ['a `code` and ``co`de`` b', 'a and b'],
    ['a [cat](http://x.org/a_(b) "title") and [dog][ref].\n\n[ref]: http://y.org', 'a cat and dog .'],
    ['[![badge](a.svg)](http://x.org) ![photo](b.png) a', 'a'],
    ['> **bold** _it_ ~~gone~~ snake_case', 'bold it gone snake_case'],
    ['| a | b |\n|---|:-:|\n| c | d |', 'a b c d'],
    ['a <b class="x">cat</b> <!-- note --> see https://x.org/y.\n<script>\nlet a\n</script>', 'a cat see .'],
    ['a note[^1] \\* b &amp; c\n\n[^1]: the text', 'a note * b c the text'],
    ['a\r\n\r\n```\r\ncode\r\n```\r\nb', 'a b'],
  ])('%j', (markdown, words) => expect(markdownProse(markdown).trim().split(/\s+/).join(' ')).toBe(words));

  test('every character stays in its place or becomes white space', () => {
    const piece = fc.constantFrom(
      ...'`*_[]()<>!#|\\-~ \n\ta😀',
      '```',
      '<!--',
      '-->',
      'http://',
      '    ',
      '1. ',
      '\r\n',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
        const markdown = pieces.join('');
        const prose = markdownProse(markdown);
        expect(prose.length).toBe(markdown.length);
        expect(
          prose
            .split('')
            .every((character, at) => ' \u2029'.includes(character) || character === markdown[at]),
        ).toBe(true);
      }),
      { numRuns: 2000 },
    );
  });
});

test('HTML gives its paragraphs, without scripts, code or navigation', async () => {
  const html = `<!doctype html><title>Site</title><nav><a>Home</a></nav><h1>Cats&nbsp;&amp; dogs</h1>
    <p>A <b>c</b>at
    sleeps.<br>So <code>x</code> do I.<p hidden>No<script>"<p>"</script><table><tr><td>a<td>b</table>`;
  expect((await read('a.html', html)).texts).toEqual([
    'Cats\u00a0& dogs\n\nA cat sleeps.\nSo do I.\n\na\n\nb',
  ]);
});

test('Word gives its paragraphs, with tracked changes accepted', async () => {
  const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
  const body = `<w:p>${run('A ca')}${run('t')}<w:r><w:br/></w:r>${run('&amp; dog')}</w:p>
    <w:p><w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins>${run('new')}</w:ins></w:p>`;
  expect((await read('a.docx', docx(body))).texts).toEqual(['A cat\n& dog\n\nnew']);
});

test('PDF gives its paragraphs, with broken words joined', async () => {
  const lines = ['A well-known ele-', 'phant is well-', 'known here.', '', 'It sleeps.'];
  expect((await read('a.pdf', pdf(lines))).texts).toEqual([
    'A well-known elephant is well-known here.\n\nIt sleeps.',
  ]);
  expect((await read('scan.pdf', pdf([]))).errors).toEqual([expect.stringContaining('OCR')]);
  expect((await read('a.pdf', 'not one')).errors).toEqual([
    expect.stringMatching(/^a.pdf: cannot read it as PDF/),
  ]);
});

test('PDFs that are read at the same time each get their own text', async () => {
  const words = ['cat', 'dog', 'hen'];
  const results = await Promise.all(words.map((word) => read('a.pdf', pdf([word]))));
  expect(results.flatMap(({ texts }) => texts)).toEqual(words);
});

test('nesting and archives past their limits are refused', async () => {
  expect((await read('a.html', '<div>'.repeat(100_000))).errors).toEqual([
    expect.stringContaining('nested deeper'),
  ]);
  expect((await read('a.docx', docx('<w:p>'.repeat(2000)))).errors).toEqual([
    expect.stringContaining('nested deeper'),
  ]);
  const bomb = Buffer.from(docx(randomBytes(1 << 20).toString('hex')));
  const sizeInDirectory = bomb.lastIndexOf('PK\x01\x02') + 24;
  bomb.writeUInt32LE(2 ** 29, sizeInDirectory);
  expect((await read('a.docx', bomb)).errors).toEqual([expect.stringContaining('unpacks to more than')]);
});

test('CoNLL-U gives a document for each newdoc, and a bad one costs only itself', async () => {
  const word = (form) => `1\t${form}\t${form}\tNOUN\tNN\t_\t0\troot\t_\t_\n\n`;
  const content = `# newdoc id = a\n${word('dog')}# newdoc id = b\n1\tshort\n\n# newdoc\n${word('cat')}`;
  expect(await read('a.conllu', content)).toMatchObject({
    ids: ['a', 'a.conllu:7'],
    texts: ['dog', 'cat'],
    errors: [expect.stringMatching(/^a.conllu:5: /)],
  });
});

test('a transcript gives the speech of the speakers asked for', async () => {
  const chat =
    '@Begin\n@Participants:\tPAR Participant, INV Investigator\n*INV:\thello .\n*PAR:\ta dog .\n@End\n';
  expect((await read('a.cha', chat, { speakers: ['PAR'] })).texts[0].trim()).toMatch(/^a dog\s*\.$/);
});

test('hidden text in Word is left out, but not a paragraph whose mark alone is hidden', async () => {
  const run = (format, text) => `<w:r><w:rPr>${format}</w:rPr><w:t>${text}</w:t></w:r>`;
  const runs = [run('', 'A '), run('<w:vanish/><w:b/>', 'secret '), run('<w:vanish w:val="0"/>', 'cat')];
  const body = `<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>${runs.join('')}</w:p>`;
  expect((await read('a.docx', docx(body))).texts).toEqual(['A cat']);
});

test('UTF-16 without a byte-order mark is not scored as single letters', async () => {
  const bytes = Buffer.from('A cat sat.', 'utf16le');
  for (const content of [bytes, Buffer.from(bytes).swap16()]) {
    expect((await read('a.txt', content)).errors).toEqual([expect.stringMatching(/^a.txt:1: .*utf-16/)]);
  }
  expect((await read('a.txt', bytes, { encoding: 'utf-16le' })).texts).toEqual(['A cat sat.']);
  expect((await read('a.txt', 'A\0 stray zero.')).texts).toEqual(['A\0 stray zero.']);
});
