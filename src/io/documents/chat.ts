import { InputError } from '../../core/errors.ts';
import { countLineBreaks } from '../text.ts';
import { spokenWords } from './chat-tier.ts';

export interface Transcript {
  /** The speech, each utterance a paragraph, at the offsets that it has in the file. */
  readonly text: string;
  /** What the `@ID` header says of the speaker, when only one is read. */
  readonly fields: Record<string, string>;
  /** Tiers that were read only in part, or not at all. They do not fail the file. */
  readonly warnings: InputError[];
}

/** A tier starts at the left margin, and runs on over the lines that do not. */
const TIER_START = /(?<=[\r\n])(?=\S)/;
const MAIN_TIER = /^\*([^\s:]+)[ \t]*:/;
const HEADER = /^@(\w+):(.*)/s;
const ID_FIELDS = [
  'language',
  'corpus',
  'speaker',
  'age',
  'sex',
  'group',
  'ses',
  'role',
  'education',
  'custom',
];

/** Reads a CHAT transcript (MacWhinney's format for TalkBank). `speakers` are codes such as `PAR`; none means all. */
export function readChat(content: string, file: string, speakers: readonly string[] = []): Transcript {
  const wanted = new Set(speakers.map((code) => code.toUpperCase()));
  const people = new Map<string, Record<string, string>>();
  const describe = (code: string, fields: Record<string, string> = {}): void => {
    people.set(code.toUpperCase(), { ...people.get(code.toUpperCase()), speaker: code, ...fields });
  };
  const warnings: InputError[] = [];
  let mainLanguage = 'eng';
  let text = '';
  let line = 1;

  for (const tier of content.split(TIER_START)) {
    const [label, code] = MAIN_TIER.exec(tier) ?? [];
    const [, header, value] = HEADER.exec(tier) ?? [];
    let speech = '';
    if (label && code) {
      describe(code);
      if (wanted.size === 0 || wanted.has(code.toUpperCase())) {
        const words = spokenWords(tier.slice(label.length));
        if (words.fault)
          warnings.push(new InputError(`${words.fault}; the rest of the tier is read.`, { file, line }));
        if ((words.language ?? mainLanguage) === mainLanguage)
          speech = '\n\n'.padEnd(label.length) + words.text;
      }
    } else if (header === 'Languages') {
      mainLanguage = /\w+/.exec(value)?.[0] ?? mainLanguage;
    } else if (header === 'Participants') {
      for (const [code, ...rest] of value.split(',').map((entry) => entry.trim().split(/\s+/))) {
        if (code) describe(code, rest.length > 1 ? { name: rest[0] } : {});
      }
    } else if (header === 'ID') {
      const values = value.split('|');
      const fields = Object.fromEntries(
        ID_FIELDS.map((name, index) => [name, values[index]?.trim()]).filter(([, text]) => text),
      );
      if (fields.speaker) describe(fields.speaker, fields);
    } else if (/^[^@%\s]/.test(tier)) {
      warnings.push(
        new InputError('left out: a tier starts with @, % or *CODE:, and runs on after a tab.', {
          file,
          line,
        }),
      );
    }
    text += speech.padEnd(tier.length);
    line += countLineBreaks(tier);
  }

  if (people.size === 0 && content.trim() !== '') {
    throw new InputError('no speaker found. A CHAT utterance starts with a code, such as "*PAR:".', { file });
  }
  const read = [...people].filter(([code]) => wanted.size === 0 || wanted.has(code));
  if (read.length === 0 && people.size > 0) {
    throw new InputError(
      `no speaker ${speakers.join(' or ')}. Its speakers are ${[...people.keys()].join(', ')}.`,
      { file },
    );
  }
  return { text, fields: read.length === 1 ? read[0][1] : {}, warnings };
}
