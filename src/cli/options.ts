import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';

type Parser<Value> = (text: string) => Value;

function rangeParser(
  kind: string,
  isKind: (value: number) => boolean,
  min: number,
  max?: number,
): Parser<number> {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (isKind(value) && value >= min && value <= (max ?? value)) return value;
    const range = max === undefined ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a ${kind} ${range}.`);
  };
}

export function numberIn(min: number, max?: number): Parser<number> {
  return rangeParser('number', (value) => !Number.isNaN(value), min, max);
}

export function wholeNumberIn(min: number, max?: number): Parser<number> {
  return rangeParser('whole number', Number.isSafeInteger, min, max);
}

/** `a,b`; the option may also be repeated. */
export function commaList(text: string, before: string[] = []): string[] {
  return [...before, ...text.split(',').map((item) => item.trim())].filter((item) => item !== '');
}

export function workersOption(): Option {
  return new Option('--workers <count>', 'threads to use; the result is the same on any number')
    .argParser(wholeNumberIn(1, 256))
    .default(availableParallelism(), 'all cores');
}

export function seedOption(): Option {
  return new Option('--seed <number>', 'fixes every random choice')
    .argParser(wholeNumberIn(0, 2 ** 32 - 1))
    .default(1);
}

export function encodingOption(): Option {
  return new Option('--encoding <name>', 'of input that has no byte-order mark (default: utf-8)').argParser(
    (name) => {
      try {
        return new TextDecoder(name).encoding;
      } catch {
        throw new InvalidArgumentError('Give an encoding such as utf-8, utf-16le or windows-1252.');
      }
    },
  );
}

export function plotOption(): Option {
  return new Option('--plot <file>', 'also draw it, as .svg or .html').argParser((path) => {
    if (/\.(?:svg|html)$/i.test(path)) return path;
    throw new InvalidArgumentError('Give a file that ends in .svg or .html.');
  });
}

/** Ends the command's help with example command lines. */
export function addExamples(command: Command, ...lines: string[]): Command {
  const heading = lines.length === 1 ? 'Example' : 'Examples';
  return command.addHelpText(
    'after',
    `\n${heading}:\n${lines.map((line) => `  semlens ${line}`).join('\n')}`,
  );
}
