import type { Command } from 'commander';
import type { BindOptions } from '../inference/model/bind.ts';
import { readFeatures } from '../io/graphs/read.ts';
import { type GraphInputOptions, loadGraph } from './graph-input.ts';

export interface BindFlags extends GraphInputOptions {
  readonly graph?: string[];
  readonly features?: string;
}

/** For an option that may be given several times. */
function repeated(value: string, before: string[] = []): string[] {
  return [...before, value];
}

/** The options that apply a model to another graph. They parse to `BindFlags`. */
export function addBindOptions(command: Command): Command {
  return command
    .option('--graph <file>', "use this graph in place of the model's own; may be repeated", repeated)
    .option('--features <file>', 'rows of entity, attribute and value');
}

export async function loadBinding(flags: BindFlags): Promise<BindOptions> {
  return {
    graph: flags.graph && (await loadGraph(flags.graph, flags)),
    features: flags.features === undefined ? undefined : await readFeatures(flags.features, flags),
  };
}
