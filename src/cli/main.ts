#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError, UsageError } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';
import { beforeFirstDraft } from '../io/output.ts';
import { fileError } from '../io/system-errors.ts';
import { addExamples } from './options.ts';
import { checkOutputs } from './overwriting.ts';
import { say } from './terminal.ts';

type Loader = () => Promise<{ default: (command: Command) => void }>;

/** By their group in the help. Each module describes its command to the `Command` that it is given. */
const COMMANDS: Record<string, Record<string, Loader>> = {
  'Text:': {
    diversity: () => import('./commands/diversity.ts'),
    nouns: () => import('./commands/nouns.ts'),
    timeline: () => import('./commands/timeline.ts'),
    filter: () => import('./commands/filter.ts'),
    compare: () => import('./commands/compare.ts'),
    extract: () => import('./commands/extract.ts'),
  },
  'Graphs:': {
    inspect: () => import('./commands/inspect.ts'),
    rules: () => import('./commands/rules.ts'),
    complete: () => import('./commands/complete.ts'),
    learn: () => import('./commands/learn.ts'),
    predict: () => import('./commands/predict.ts'),
    check: () => import('./commands/check.ts'),
    similar: () => import('./commands/similar.ts'),
    evaluate: () => import('./commands/evaluate.ts'),
  },
  'Workbench:': {
    serve: () => import('./commands/serve.ts'),
  },
};

/** A description may be a phrase, which is how the list of commands shows it. */
const asSentence = (text: string): string => text[0].toUpperCase() + text.slice(1).replace(/\.?$/, '.');

async function main(args: string[]): Promise<void> {
  const program = new Command('semlens')
    .description(
      'Measure how general or detailed a text is, and infer explained facts from a knowledge graph.',
    )
    .version(VERSION)
    .showHelpAfterError('Add --help for the options and an example.')
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'semlens:')) })
    .configureHelp({ commandDescription: (command) => asSentence(command.description()) })
    .hook('preAction', (_, command) => checkOutputs(command))
    .exitOverride();
  // Only the command that is asked for is loaded, which keeps start-up short.
  const known = Object.values(COMMANDS).flatMap(Object.keys).includes(args[0]);
  for (const [group, loaders] of Object.entries(COMMANDS)) {
    for (const [name, load] of Object.entries(loaders)) {
      if (!known || name === args[0]) (await load()).default(program.command(name).helpGroup(group));
    }
  }
  program.commandsGroup('Help:').helpCommand('help [command]', "show a command's options, and examples");
  addExamples(program, 'diversity --text "Living things change." --explain', 'complete examples/village.tsv');
  await program.parseAsync(args, { from: 'user' });
}

function fail(error: unknown): never {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : 2);
  const expected = error instanceof InputError || error instanceof UsageError;
  if (!expected && process.env.SEMLENS_DEBUG) console.error(error);
  say(`semlens: ${error instanceof Error ? error.message : error}`);
  process.exit(error instanceof UsageError ? 2 : 1);
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // Whoever reads the pipe has all that they want.
  if (error.code === 'EPIPE') process.exit();
  fail(fileError(error, 'write', 'standard output'));
});
// With nobody left to read the messages, the results are still wanted.
process.stderr.on('error', () => {});
// Not sooner: a signal that is listened for must wait for the work in hand, which on a long document takes seconds.
beforeFirstDraft(() => {
  for (const [signal, status] of Object.entries({ SIGINT: 130, SIGTERM: 143 })) {
    // A command that listens too decides for itself.
    process.prependListener(
      signal as NodeJS.Signals,
      () => process.listenerCount(signal) === 1 && process.exit(status),
    );
  }
});
await main(process.argv.slice(2)).catch(fail);
