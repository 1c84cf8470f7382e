import { InputError } from '../../core/errors.ts';
import type { SenseDescription } from '../../taxonomy/description.ts';
import { Terms } from './terms.ts';

const ESCAPES: Record<string, string> = { n: ' ', t: ' ', W: ' ' };
const SYNONYM = /^(?:(?:exact|narrow|broad|related)_)?synonym$/;

/** The text up to the first unescaped match of `end`, with escapes resolved; and whether that match was found. */
function until(value: string, end: RegExp): { text: string; ended: boolean } {
  const stop = value.replace(/\\./g, '__').search(end);
  const raw = stop < 0 ? value : value.slice(0, stop);
  return { text: raw.replace(/\\(.)/g, (_, next: string) => ESCAPES[next] ?? next).trim(), ended: stop >= 0 };
}

/** A value without its trailing `{modifiers}` and `! comment`. */
const plain = (value: string): string => until(value, /(?<!\S)(?:!|\{[^{}=]*=)/).text;

/** An id holds no space, so a comment or modifiers may follow it directly. */
const identifier = (value: string): string => until(value, /[\s!{]/).text;

/** The `[Term]` stanzas of an OBO flat file, linked by `is_a`. */
export function readObo(text: string, file: string): SenseDescription[] {
  const terms = new Terms(file);
  let inTerm = false;
  let id: string | undefined;
  for (const [index, raw] of text.split(/\r\n?|\n/).entries()) {
    const content = raw.trim();
    const refuse = (reason: string): InputError => new InputError(reason, { file, line: index + 1 });
    if (content.startsWith('[')) {
      inTerm = /^\[term\]/i.test(content);
      id = undefined;
    }
    if (!inTerm || /^(?:[[!]|$)/.test(content)) continue;
    const colon = content.indexOf(':');
    if (colon < 0) throw refuse('expected "tag: value", as in "name: apple".');
    const tag = content.slice(0, colon).trim().toLowerCase();
    const value = content.slice(colon + 1).trim();
    const quoted = (): string => {
      const { text, ended } = until(value.slice(1), /"/);
      if (value.startsWith('"') && ended) return text;
      throw refuse(`the value of ${tag} belongs in double quotes.`);
    };
    if (tag === 'id') id = identifier(value);
    else if (id === undefined) throw refuse('a [Term] starts with its "id:" line.');
    else if (tag === 'name') terms.label(id, plain(value), index + 1);
    else if (tag === 'def') terms.get(id).gloss = quoted();
    else if (tag === 'is_a') terms.get(id).parents.push(identifier(value));
    else if (tag === 'is_obsolete') terms.get(id).obsolete = plain(value).toLowerCase() === 'true';
    else if (SYNONYM.test(tag)) terms.get(id).synonyms.push(quoted());
  }
  return terms.describe();
}
