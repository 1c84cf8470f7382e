import { InputError } from '../core/errors.ts';
import { NO_HEAD, PARTS_OF_SPEECH, type PartOfSpeech, type Sentence, type Word } from './sentence.ts';

const COLUMNS = 10;

export interface ConlluDocument {
  /** From `# newdoc id = …`. */
  readonly id: string | undefined;
  /** The line on which the document's first word stands. */
  readonly line: number;
  /** Rebuilt from the words and their `SpaceAfter`, with a blank line between paragraphs. Offsets point into it. */
  readonly text: string;
  readonly sentences: readonly Sentence[];
}

/** A written token that stands for several words: `don't`, or Spanish `del` for `de el`. */
interface Contraction {
  readonly text: string;
  readonly start: number;
  readonly lastWord: number;
  /** How much of `text` its words have spelled so far. */
  spelled: number;
}

class ConlluReader {
  private readonly file: string | undefined;
  private line = 0;
  private id: string | undefined;
  private firstLine = 0;
  private text = '';
  private sentences: Sentence[] = [];
  private words: Word[] = [];
  private startsParagraph = true;
  private spaceAfter = false;
  private contraction: Contraction | undefined;

  constructor(file?: string) {
    this.file = file;
  }

  /** Returns the previous document when the line starts a new one. */
  read(line: string): ConlluDocument | undefined {
    this.line++;
    const content = line.trim();
    if (content === '') this.endSentence();
    else if (!content.startsWith('#')) this.readWord(content.split('\t'));
    else if (/^#\s*newpar\b/.test(content)) {
      this.endSentence();
      this.startsParagraph = true;
    } else if (/^#\s*newdoc\b/.test(content)) {
      const finished = this.end();
      this.id = /=(.*)/.exec(content)?.[1].trim();
      return finished;
    }
    return undefined;
  }

  /** The document in hand, unless it has no words. */
  end(): ConlluDocument | undefined {
    this.endSentence();
    const { id, firstLine, text, sentences } = this;
    this.text = '';
    this.sentences = [];
    this.startsParagraph = true;
    return sentences.length === 0 ? undefined : { id, line: firstLine, text, sentences };
  }

  private readWord(columns: string[]): void {
    if (columns.length !== COLUMNS) {
      throw this.refuse(`expected the ${COLUMNS} tab-separated columns of CoNLL-U, found ${columns.length}.`);
    }
    const [id, text, lemma, upos, xpos, , head, relation, , notes] = columns;
    // An id such as 8.1 is an elided word, which is not in the text.
    if (/^\d+\.\d+$/.test(id)) return;
    const range = /^\d+-(\d+)$/.exec(id);
    if (range) {
      this.contraction = { text, start: this.write(text, notes), lastWord: Number(range[1]), spelled: 0 };
      return;
    }
    if (id !== String(this.words.length + 1)) {
      throw this.refuse(
        `expected word ${this.words.length + 1}, found "${id}". Sentences end with a blank line.`,
      );
    }
    if (!PARTS_OF_SPEECH.includes(upos as PartOfSpeech)) {
      throw this.refuse(`"${upos}" in column 4 is not a universal part of speech, such as NOUN or VERB.`);
    }
    if (!/^(\d+|_)$/.test(head))
      throw this.refuse(`the head in column 7 must be a word's number, not "${head}".`);
    const [start, end] = this.place(text, notes);
    this.words.push({
      text,
      start,
      end,
      lemma: lemma === '_' ? text.toLowerCase() : lemma,
      upos: upos as PartOfSpeech,
      xpos,
      head: head === '_' ? NO_HEAD : Number(head) - 1,
      relation,
    });
  }

  /** The word's span: its part of a contraction, or the whole of one that does not spell it. */
  private place(text: string, notes: string): [start: number, end: number] {
    const { contraction } = this;
    if (contraction === undefined || this.words.length >= contraction.lastWord) {
      const start = this.write(text, notes);
      return [start, start + text.length];
    }
    if (!contraction.text.startsWith(text, contraction.spelled)) {
      return [contraction.start, contraction.start + contraction.text.length];
    }
    const start = contraction.start + contraction.spelled;
    contraction.spelled += text.length;
    return [start, start + text.length];
  }

  private write(token: string, notes: string): number {
    if (this.text === '') this.firstLine = this.line;
    else if (this.startsParagraph && this.words.length === 0) this.text += '\n\n';
    else if (this.spaceAfter) this.text += ' ';
    this.spaceAfter = !notes.includes('SpaceAfter=No');
    this.text += token;
    return this.text.length - token.length;
  }

  private endSentence(): void {
    const { words, startsParagraph } = this;
    this.contraction = undefined;
    if (words.length === 0) return;
    const stray = words.find((word) => word.head >= words.length);
    if (stray) throw this.refuse(`the head of "${stray.text}" lies outside the sentence that ends here.`);
    this.sentences.push({ start: words[0].start, end: words[words.length - 1].end, startsParagraph, words });
    this.words = [];
    this.startsParagraph = false;
  }

  private refuse(reason: string): InputError {
    return new InputError(reason, { file: this.file, line: this.line });
  }
}

export function parseConllu(content: string, file?: string): ConlluDocument[] {
  const reader = new ConlluReader(file);
  const documents = content.split(/\r\n?|\n/).map((line) => reader.read(line));
  return [...documents, reader.end()].filter((document) => document !== undefined);
}
