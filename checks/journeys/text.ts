import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright-core';
import { loadAnalyzer } from '../../src/io/load-analyzer.ts';
import { atMost, shared, verify } from '../harness.ts';
import { drop, fitsNarrowWindow, MARKUP, region, sees } from './visit.ts';

const analyzer = await loadAnalyzer();
const LIVING_PLANT = '00017222-n';

/** The Diversity figure, if it is what the library gives for this text. */
function scoreOf(page: Page, text: string, senses?: Record<string, string>): Locator {
  const expected = analyzer.diversity(text, { senses }).diversity?.toFixed(2);
  return page.locator('.scores > div').first().getByText(`${expected}`, { exact: true });
}

const chosen = (page: Page, lemma: string): Locator =>
  region(page, 'Chosen noun').getByRole('heading', { name: lemma, exact: true });

export async function typingAndChoosing(page: Page): Promise<void> {
  await sees('the Text view opens on a scored example', chosen(page, 'structure'));
  await sees('with a treemap', region(page, 'Treemap').getByRole('button', { name: /of the mass/ }));

  await page.getByRole('button', { name: 'Clear' }).click();
  await sees('an empty text says why it has no score', page.getByText(/^No score: /));
  const text = 'The plant shades a dog and a teapot.';
  await page.keyboard.type(text);
  await sees('the score follows the typing', scoreOf(page, text));
  await sees('the caret chooses a noun', chosen(page, 'teapot'));
  verify(
    'each noun is shaded',
    (await page.locator('.editor .noun').allTextContents()).join() === 'plant,dog,teapot',
  );

  await page.keyboard.press('Alt+ArrowUp');
  await sees('the keyboard chooses one, with its place', page.locator('.lineage').getByText('carnivore'));
  await sees('and its hidden concepts', page.getByText(/hunting dog/));
  await page.getByRole('slider').press('Home');
  await sees('the timeline leads to the words', page.locator('.chosen-noun', { hasText: 'plant' }));
  await page.getByRole('radio', { name: /living organism/ }).check();
  await sees('another sense changes the score', scoreOf(page, text, { plant: LIVING_PLANT }));
  await page.getByRole('button', { name: /^Reset senses/ }).click();
  await sees('and can be taken back', page.getByRole('radio', { name: /industrial labor/, checked: true }));

  await page.getByRole('button', { name: 'Use the dark theme' }).click();
  await page.reload();
  await sees('the theme is remembered', page.getByRole('button', { name: 'Use the light theme' }));
  await fitsNarrowWindow(page);
}

export async function droppingTexts(page: Page): Promise<void> {
  await drop(page, `${MARKUP}.txt`, `A cat ${MARKUP} sleeps.`);
  await sees('markup in a text stays text', page.getByRole('textbox').getByText(MARKUP));
  verify('and makes no element', (await page.locator('img[onerror]').count()) === 0);
  await drop(page, 'broken.jsonl', '{"text": "A dog."}\n{"text": ');
  await sees('a bad file is named with its line', page.getByRole('alert').getByText(/broken\.jsonl:2/));

  const path = shared('data/text/gutenberg/melville-moby_dick.txt');
  const novel = readFileSync(path, 'utf8');
  await page.locator('input[type=file]').setInputFiles(path);
  await sees('Moby Dick scores as in the library', scoreOf(page, novel));
  await page.getByRole('slider').press('End');
  await sees('the timeline reaches its last noun', page.locator('.chosen-noun', { hasText: 'orphan' }));
  atMost('elements in the page with a novel open', await page.locator('*').count(), 1500);
  await page.getByRole('textbox').press('Control+End');
  await page.keyboard.type(' It had a teapot.');
  await sees('typing in it is scored', chosen(page, 'teapot'));
}
