import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Page } from 'playwright-core';
import type { Fact } from '../../src/graph/graph.ts';
import { readFacts } from '../../src/io/graphs/read.ts';
import { memorySource } from '../../src/io/source.ts';
import { atMost, shared, verify } from '../harness.ts';
import { drop, fitsNarrowWindow, MARKUP, region, sees } from './visit.ts';

const FORMULA = '=HYPERLINK("x", "y")';

async function exported(page: Page, format: string): Promise<{ text: string; facts: Fact[] }> {
  await page.getByLabel('Export format').selectOption(format);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /^Export/ }).click(),
  ]);
  const bytes = await buffer(await download.createReadStream());
  return {
    text: bytes.toString(),
    facts: await readFacts(memorySource(download.suggestedFilename(), bytes)),
  };
}

async function ask(page: Page, question: string): Promise<void> {
  await page.getByLabel(/^Ask a question/).fill(question);
  await page.keyboard.press('Enter');
}

/** How many of the drawing's pixels have the orange of a supporting path. */
function litPixels(): number {
  const canvases = [...document.querySelectorAll('canvas')];
  const pixels = canvases.flatMap((canvas) => [
    ...new Uint32Array(
      canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ??
        new ArrayBuffer(0),
    ),
  ]);
  return pixels.filter((pixel) => pixel === 0xff0054b8).length;
}

export async function exploringTheExample(page: Page): Promise<void> {
  const why = region(page, 'Explanation');
  await page.getByRole('link', { name: 'Graph' }).click();
  await sees('the Graph view opens on inferred facts', page.getByText(/too small to learn from/));
  await page.getByRole('option', { name: /Dimitar lives_in Ravda/ }).click();
  await sees('a chosen fact shows its source sentences', why.getByText('Daniela lives in Ravda.'));
  await page.waitForFunction(litPixels);
  verify('and lights up its paths', true);

  const kept = page.getByRole('option').getByRole('img', { name: 'kept' });
  const keptAtHalf = await kept.count();
  verify(
    'the export holds what is kept',
    (await exported(page, 'tsv')).facts.length === keptAtHalf && keptAtHalf > 0,
  );
  await page.getByRole('slider').press('End');
  await sees('the slider prunes', why.getByText('pruned', { exact: true }));
  await page.getByRole('slider').press('Home');
  await sees('and keeps', page.getByText(/^0 pruned/));

  await page.getByRole('tab', { name: /^Inferred/ }).press('ArrowRight');
  await page.getByRole('listbox', { name: 'Rules' }).press('ArrowDown');
  await sees('the keyboard reaches the rules and their counts', why.getByText(/met by \d+ pairs/));
  await ask(page, 'Dimitar lives_in ?');
  await sees(
    'a question is answered',
    page.getByRole('listbox', { name: 'Answers' }).getByRole('option', { name: /Ravda/, selected: true }),
  );
  await ask(page, 'Dimitr lives_in ?');
  await sees('a misspelt name gets the nearest', page.getByRole('alert').getByText(/Nearest: "Dimitar"/));

  await page.getByRole('button', { name: /^Type or paste/ }).click();
  await page.getByRole('dialog').getByRole('textbox').fill('Anna lives in Sofia.');
  await page.getByRole('button', { name: 'Build the graph' }).click();
  await sees('a graph without rules says so', page.getByText('Nothing new follows'));
  await fitsNarrowWindow(page);
}

export async function droppingGraphs(page: Page): Promise<void> {
  await page.getByRole('link', { name: 'Graph' }).click();
  await page.getByRole('option').first().waitFor();
  await drop(page, 'bad.tsv', 'a\tb\tc\nd\te\n');
  await sees('a bad graph is named with its line', page.getByRole('alert').getByText(/bad\.tsv:2/));
  await drop(page, 'wide.csv', 'a,b,c,d\n');
  await sees(
    'without advice on options that the page lacks',
    page.getByRole('alert').getByText(/found 4\.$/),
  );

  const couples = ['a', 'b', 'c'].map(
    (name) => `${name}\tmarried_to\t${name}2\n${name}2\tlives_in\t${name}3\n${name}\tlives_in\t${name}3\n`,
  );
  await drop(page, 'names.tsv', `${couples.join('')}${MARKUP}\tmarried_to\tz\nz\tlives_in\t${FORMULA}\n`);
  await sees(
    'markup in a name stays text',
    region(page, 'Explanation').getByRole('heading', { name: MARKUP }),
  );
  verify('and makes no element', (await page.locator('img[onerror]').count()) === 0);
  for (const format of ['csv', 'jsonl', 'nt', 'ttl']) {
    const { text, facts } = await exported(page, format);
    verify(
      `${format} reads back with the same names`,
      facts.some(({ subject, object }) => subject === MARKUP && object === FORMULA),
    );
    if (format === 'csv') verify('no cell of it is a formula', !/(^|,)"?=/m.test(text));
  }
  await page.getByLabel('Export format').selectOption('tsv');
  await page.getByRole('button', { name: /^Export/ }).click();
  await sees(
    'TSV, which cannot guard a formula, is refused',
    page.getByRole('alert').getByText(/Export CSV/),
  );

  const lines = readFileSync(shared('data/graphs/FB15k-237/train.txt'), 'utf8').split('\n').slice(0, 100_000);
  await drop(page, 'train.txt', lines.join('\n'));
  await sees('a graph of 100,000 facts opens', page.getByText(/^100,000 facts/));
  await sees('and a neighbourhood is drawn', page.getByText(/A neighbourhood is drawn/));
  await page.getByRole('listbox', { name: 'Inferred facts' }).press('End');
  await sees(
    'their last inferred fact is explained',
    region(page, 'Explanation').getByText('pruned', { exact: true }),
  );
  atMost('elements in the page with them open', await page.locator('*').count(), 1500);
  await page.getByRole('button', { name: 'Learn a model' }).click();
  await sees('learning shows its progress', page.getByRole('status').getByText(/^Learning a model: /));
  await page.getByRole('button', { name: 'Cancel' }).click();
  await sees('and can be cancelled', page.getByRole('button', { name: 'Learn a model' }));
}
