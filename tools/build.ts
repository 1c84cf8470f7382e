import { cpSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { globSync } from 'tinyglobby';
import { bundle } from './bundle.ts';
import type { BuildStep } from './step.ts';

const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

cpSync('weights', 'dist/assets', { recursive: true, filter: (path) => !path.endsWith('.md') });

for (const path of globSync('tools/steps/*.ts').sort()) {
  const steps: BuildStep[] = [(await import(pathToFileURL(path).href)).default].flat();
  for (const step of steps) {
    if (globSync([path, ...step.sources]).every((source) => modified(source) < modified(step.output)))
      continue;
    mkdirSync(dirname(step.output), { recursive: true });
    await step.run();
  }
}

await bundle();
