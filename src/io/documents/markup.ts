import { InputError } from '../../core/errors.ts';
import { type Attributes, walkElements } from './elements.ts';

const names = (list: string): Set<string> => new Set(list.split(' '));

/** Not prose: what is never shown, code, and a site's navigation. */
const HTML_HIDDEN = names(
  'title script style noscript template svg math iframe select textarea button pre code nav',
);
const HTML_BLOCKS = names(
  'address article aside blockquote caption dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul',
);

/** Text that was moved away, and the second copy of a text box that is kept for old versions of Word. */
const WORD_HIDDEN = names('moveFrom Fallback');
const WORD_FALSE = names('0 false off');
const WORD_CHARACTERS = new Map([
  ['br', '\n'],
  ['cr', '\n'],
  ['tab', ' '],
  ['noBreakHyphen', '-'],
]);

interface Dialect {
  readonly syntax: 'html' | 'xml';
  /** How many of the open elements, from this one outwards, it hides. */
  hides(name: string, attributes: Attributes, path: readonly string[]): number;
  isBlock(name: string): boolean;
  /** What an element such as a line break stands for. */
  character(name: string): string | undefined;
  /** What the text directly inside an element adds. */
  content(name: string, text: string): string;
}

/** The paragraphs of a marked-up document, with a blank line between them. */
function prose(markup: string, dialect: Dialect, file: string): string {
  const paragraphs: string[] = [];
  let paragraph = '';
  let hiddenFrom = Number.POSITIVE_INFINITY;
  const endParagraph = (): void => {
    const lines = paragraph.split('\n').map((line) => line.replace(/ {2,}/g, ' ').trim());
    paragraphs.push(lines.join('\n').trim());
    paragraph = '';
  };
  walkElements(markup, dialect.syntax, file, {
    open(name, attributes, path) {
      if (path.length > hiddenFrom) return;
      const hidden = dialect.hides(name, attributes, path);
      if (hidden > 0) hiddenFrom = path.length + 1 - hidden;
      if (dialect.isBlock(name)) endParagraph();
      paragraph += dialect.character(name) ?? '';
    },
    text(text, path) {
      if (path.length < hiddenFrom) paragraph += dialect.content(path.at(-1) ?? '', text);
    },
    close(name, { length: depth }) {
      if (depth === hiddenFrom) hiddenFrom = Number.POSITIVE_INFINITY;
      if (depth < hiddenFrom && dialect.isBlock(name)) endParagraph();
    },
  });
  endParagraph();
  return paragraphs.filter(Boolean).join('\n\n');
}

const HTML: Dialect = {
  syntax: 'html',
  hides: (name, attributes) => Number(HTML_HIDDEN.has(name) || 'hidden' in attributes),
  isBlock: (name) => HTML_BLOCKS.has(name),
  character: (name) => (name === 'br' ? '\n' : undefined),
  content: (_, text) => text.replace(/[\t\n\f\r]/g, ' '),
};

const WORD: Dialect = {
  syntax: 'xml',
  hides(name, attributes, path) {
    // A run of hidden text is r > rPr > vanish.
    if (name === 'vanish' && path.at(-3) === 'r') return WORD_FALSE.has(attributes['w:val']) ? 0 : 3;
    return Number(WORD_HIDDEN.has(name));
  },
  isBlock: (name) => name === 'p',
  character: (name) => WORD_CHARACTERS.get(name),
  // Deleted text and field codes have elements of their own.
  content: (name, text) => (name === 't' ? text : ''),
};

export function htmlProse(html: string, file: string): string {
  return prose(html, HTML, file);
}

/** The body of a Word document, then its footnotes and endnotes. */
export async function docxProse(bytes: Uint8Array, file: string): Promise<string> {
  const { unzip } = await import('./zip.ts');
  const members = unzip(bytes, /^word\/(document\d*|footnotes|endnotes)\.xml$/, 'docx', file);
  const body = Object.keys(members).find((name) => name.startsWith('word/document'));
  if (!body) throw new InputError('cannot read it as docx: it holds no Word document.', { file });
  return [body, 'word/footnotes.xml', 'word/endnotes.xml']
    .map((name) => prose(new TextDecoder().decode(members[name]), WORD, file))
    .filter(Boolean)
    .join('\n\n');
}
