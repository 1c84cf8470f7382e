import type { Command } from 'commander';
import { addExamples, wholeNumberIn } from '../options.ts';

const DEFAULT_PORT = 7464;

async function serve({ port, model }: { port: number; model?: string }): Promise<void> {
  const [{ startServer }, { loadModel }] = await Promise.all([
    import('../../server/server.ts'),
    import('../../io/model-file.ts'),
  ]);
  const url = await startServer({ port, model: model === undefined ? undefined : await loadModel(model) });
  process.stdout.write(`Workbench: ${url}\nAPI: ${url}/api/openapi.json\n`);
}

export default function define(command: Command): void {
  command
    .description('start the workbench and the HTTP API, on this machine only')
    .option('--port <number>', 'on 127.0.0.1; 0 takes any free one', wholeNumberIn(0, 65_535), DEFAULT_PORT)
    .option('--model <file>', 'a model from learn, for requests that name none')
    .action(serve);
  addExamples(command, 'serve', 'serve --port 8080 --model village.model');
}
