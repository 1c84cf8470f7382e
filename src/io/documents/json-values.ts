import { InputError } from '../../core/errors.ts';
import { limitLength, streamText } from '../text.ts';
import type { Reader } from './document.ts';
import { jsonEntry } from './json-lines.ts';

export interface JsonRecord {
  readonly json: string;
  readonly line: number;
  readonly position: number;
}

/**
 * Finds the records of a JSON file as it streams by: the members of a top-level array, or top-level objects.
 * It only follows brackets and quotes; `JSON.parse` judges each record.
 */
class RecordFinder {
  private readonly file: string;
  private line = 1;
  private position = 0;
  private inArray = false;
  /** Brackets open inside the current record. */
  private depth = 0;
  private inString = false;
  private escaped = false;
  private record: { json: string; line: number } | undefined;

  constructor(file: string) {
    this.file = file;
  }

  push(text: string): JsonRecord[] {
    const found: JsonRecord[] = [];
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (character === '\n') this.line++;
      if (this.inString) {
        this.inString = this.escaped || character !== '"';
        this.escaped = !this.escaped && character === '\\';
        continue;
      }
      if (this.depth === 0 && this.separates(character)) {
        this.finish(text.slice(start, at), found);
        continue;
      }
      if (this.record === undefined) {
        this.record = { json: '', line: this.line };
        start = at;
      }
      if (character === '"') this.inString = true;
      else if (character === '{' || character === '[') this.depth++;
      else if ((character === '}' || character === ']') && --this.depth <= 0) {
        this.depth = 0;
        this.finish(text.slice(start, at + 1), found);
      }
    }
    if (this.record) this.extend(this.record, text.slice(start));
    return found;
  }

  end(): JsonRecord[] {
    if (this.inArray || this.inString || this.depth > 0) {
      throw new InputError('not valid JSON: a bracket or quote is never closed. Is the file cut short?', {
        file: this.file,
        line: this.record?.line ?? this.line,
      });
    }
    return this.push(' ');
  }

  /** Whether the character stands between records. Notes when the array around them opens or closes. */
  private separates(character: string): boolean {
    if (character !== (this.inArray ? ']' : '[')) return ' \t\r\n,'.includes(character);
    this.inArray = !this.inArray;
    return true;
  }

  private extend(record: { json: string; line: number }, text: string): void {
    record.json += text;
    limitLength('the record', record.json.length, { file: this.file, line: record.line });
  }

  private finish(text: string, found: JsonRecord[]): void {
    if (this.record === undefined) return;
    this.extend(this.record, text);
    found.push({ ...this.record, position: ++this.position });
    this.record = undefined;
  }
}

export const jsonValues: Reader<JsonRecord[]> = {
  async *split(source) {
    const finder = new RecordFinder(source.name);
    for await (const text of streamText(source)) yield { part: finder.push(text), size: text.length };
    yield { part: finder.end(), size: 0 };
  },

  *open(records, file, { field }) {
    for (const { json, line, position } of records) {
      const entry = jsonEntry(json, field, { file, line, position });
      // In valid JSON a line break is never inside a string, so the record goes on one line unharmed.
      yield entry instanceof InputError
        ? entry
        : { ...entry, original: { kind: 'json', text: json.replace(/[\r\n]\s*/g, '') } };
    }
  },
};
