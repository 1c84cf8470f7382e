import type { Model } from '../inference/model/model.ts';
import { SOUGHT } from '../inference/prediction/predict.ts';
import type { Dispatcher } from './dispatcher.ts';
import { LANE_SHAPES } from './lane.ts';
import type { Operation } from './operation.ts';
import { predict } from './operations/inference.ts';
import { diversity, extract } from './operations/text.ts';
import { Workspace } from './workspace.ts';

/** Sends each quick thread a request, so that no caller waits for a thread to start or weights to load. */
export async function warmUp(dispatcher: Dispatcher, model?: Model): Promise<void> {
  const rehearse = (operation: Operation, input: unknown): Promise<unknown> => {
    const body = Buffer.from(JSON.stringify(input));
    return Promise.all(
      Array.from({ length: LANE_SHAPES.quick.minThreads }, () => dispatcher.run('quick', operation, body)),
    );
  };
  await Promise.all([
    rehearse(extract, extract.examples.text),
    diversity.run({ text: diversity.examples.text.text, explain: true }, new Workspace(new Map())),
  ]);
  if (model) await rehearse(predict, { query: { ...model.graph.fact(0, 0, 0), object: SOUGHT } });
}
