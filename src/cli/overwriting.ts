import { accessSync, constants, existsSync, fstatSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { UsageError } from '../core/errors.ts';
import { fileError } from '../io/system-errors.ts';

/** The options that name something to write. Any other option whose value is a `<file>` names an input. */
const OUTPUT_OPTIONS = ['output', 'rejects', 'pruned', 'plot'];

/** The same under every name of a regular file, and undefined for anything else. */
function identityOf(path: string): string | undefined {
  try {
    const status = path === '-' ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
    return status.isFile() ? `${status.dev}:${status.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** Stops a command that would write over one of its own inputs, under whatever name. */
export function refuseOverwriting(inputs: readonly { path?: string }[], outputs: readonly string[]): void {
  for (const output of outputs) {
    const target = identityOf(output);
    if (target && inputs.some(({ path }) => path !== undefined && identityOf(path) === target)) {
      throw new UsageError(`${output} is also an input. Write to another file.`);
    }
  }
}

function requireWritableFolder(output: string): void {
  if (output === '') throw new UsageError('the name of an output is empty.');
  // A folder is made as needed, and a device is written in place.
  if ((existsSync(output) && !identityOf(output)) || /[/\\]$/.test(output)) return;
  try {
    accessSync(`${dirname(output)}/`, constants.W_OK);
  } catch (error) {
    throw fileError(error, 'write', output);
  }
}

/** Before any command starts: each output has a place of its own, which is none of the inputs. */
export function checkOutputs(command: Command): void {
  const values = command.opts<Record<string, string | string[] | undefined>>();
  const inputOptions = command.options
    .filter((option) => /<.*file/.test(option.flags))
    .map((option) => option.attributeName())
    .filter((name) => !OUTPUT_OPTIONS.includes(name));
  const inputs = [...command.args, ...inputOptions.flatMap((name) => values[name] ?? [])];
  const outputs = OUTPUT_OPTIONS.flatMap((name) => values[name] ?? (name === 'output' ? '-' : []));
  const files = outputs.filter((path) => path !== '-');
  for (const path of files) requireWritableFolder(path);
  refuseOverwriting(
    inputs.map((path) => ({ path })),
    files,
  );
  const places = outputs.map((path) => (path === '-' ? path : (identityOf(path) ?? resolve(path))));
  const shared = outputs.find((_, index) => places.indexOf(places[index]) < index);
  if (shared !== undefined) {
    const place = shared === '-' ? 'standard output' : shared;
    throw new UsageError(`two outputs would go to ${place}. Give them separate files.`);
  }
}
