import { articles, benchFile, societyFacts } from './inputs.ts';
import { costs, duration, printHeader, printRow, semlens } from './timing.ts';

async function measure(input: string, file: string, commands: readonly string[]): Promise<void> {
  for (const command of commands) {
    const [{ seconds, megabytes }] = await costs([semlens(...command.split(' '), file)]);
    printRow(input, `\`${command}\``, duration(seconds), megabytes.toFixed(0));
  }
}

async function document(): Promise<void> {
  const file = benchFile(
    'huge.txt',
    articles(100e6)
      .map(({ text }) => text)
      .join(''),
  );
  await measure('One document of 100 MB', file, [
    'diversity',
    'diversity --by paragraph',
    'nouns',
    'timeline',
    'extract',
  ]);
}

async function graph(): Promise<void> {
  await measure('10 million facts with hubs', benchFile('huge.tsv', societyFacts(10e6).join('')), [
    'inspect',
    'rules --max-length 2',
  ]);
}

/** The largest inputs that semlens is meant for, through the command line. */
export async function benchExtremes(only: readonly string[]): Promise<void> {
  printHeader('Input', 'Command', 'Time', 'Peak MB');
  for (const part of [document, graph]) if (only.length === 0 || only.includes(part.name)) await part();
}
