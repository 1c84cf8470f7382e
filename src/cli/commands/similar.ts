import type { Command } from 'commander';
import { similar } from '../../inference/embeddings/similar.ts';
import { DEFAULT_TOP } from '../../inference/prediction/predict.ts';
import { loadModel } from '../../io/model-file.ts';
import { addExamples, wholeNumberIn } from '../options.ts';
import { addOutputOptions, type OutputOptions, printRows } from '../print.ts';
import { say } from '../terminal.ts';

export default function define(command: Command): void {
  command
    .summary('list the entities most like a given one')
    .description(
      "List the entities most like a given one, by the cosine of the model's node embeddings or, where it has none, by the facts that they share.",
    )
    .argument('<model>', 'a file that learn wrote')
    .argument('<entity>', 'a name in its graph')
    .option('--top <count>', 'the most entities', wholeNumberIn(1), DEFAULT_TOP)
    .action(async (path: string, entity: string, options: OutputOptions & { top: number }) => {
      const rows = similar(await loadModel(path), entity, options);
      if (rows.length === 0) say(`No entity has anything in common with ${JSON.stringify(entity)}.`);
      await printRows([rows], options, { columns: ['entity', 'similarity'] });
    });
  addOutputOptions(command);
  addExamples(command, 'similar birds.model Swan --top 5');
}
