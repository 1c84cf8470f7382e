import { getDocumentProxy } from 'unpdf';
import { InputError } from '../../core/errors.ts';
import { limitLength } from '../text.ts';
import { unreadable } from './document.ts';

/** A step down of this many times the usual one between lines starts a paragraph. */
const PARAGRAPH_STEP = 1.45;

interface Line {
  text: string;
  readonly baseline: number;
}

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

async function pageLines(pdf: Pdf, number: number): Promise<Line[]> {
  const page = await pdf.getPage(number);
  const lines: Line[] = [];
  let ended = true;
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item)) continue;
    if (ended && item.str !== '') lines.push({ text: item.str, baseline: item.transform[5] });
    else if (!ended) lines[lines.length - 1].text += item.str;
    ended = item.hasEOL || (ended && item.str === '');
  }
  page.cleanup();
  return lines;
}

function pageText(lines: readonly Line[]): string {
  const steps = lines.slice(1).map((line, index) => lines[index].baseline - line.baseline);
  const down = steps.filter((step) => step > 0).sort((a, b) => a - b);
  const usual = down[Math.floor(down.length / 4)];
  return lines
    .map(({ text }, index) => text.trim() + (steps[index] > usual * PARAGRAPH_STEP ? '\n\n' : '\n'))
    .join('');
}

/** Joins a word that was broken at the end of a line, unless the text writes it with a hyphen elsewhere. */
function joinBrokenWords(text: string): string {
  const hyphenated = new Set(text.toLowerCase().match(/(?<!\p{L})\p{L}+-\p{L}+/gu));
  return text.replace(/(?<!\p{L})(\p{L}+)-\n(\p{Ll}+)/gu, (_, start: string, end: string) =>
    hyphenated.has(`${start}-${end}`.toLowerCase()) ? `${start}-${end}` : start + end,
  );
}

export async function pdfText(bytes: Uint8Array, file: string): Promise<string> {
  let pdf: Pdf | undefined;
  let text = '';
  try {
    // The library takes the bytes for its own.
    pdf = await getDocumentProxy(new Uint8Array(bytes));
    for (let page = 1; page <= pdf.numPages; page++) {
      text += pageText(await pageLines(pdf, page));
      limitLength('its text', text.length, { file });
    }
  } catch (error) {
    if ((error as Error).name === 'PasswordException')
      throw new InputError('it has a password. Save a copy without one.', { file });
    throw unreadable('PDF', error, file);
  } finally {
    await pdf?.loadingTask.destroy();
  }
  if (text.trim() === '')
    throw new InputError('it holds no text. If it is a scan, run OCR on it first.', { file });
  return joinBrokenWords(text).trimEnd();
}
