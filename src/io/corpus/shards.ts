import { mkdirSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { InputError, UsageError } from '../../core/errors.ts';
import { namedFormat } from '../documents/formats.ts';
import { removeAbandonedDrafts } from '../output.ts';
import { fileKind, type Source } from '../source.ts';
import { fileError } from '../system-errors.ts';
import { type Counts, Destination, noCounts, type OutputPlan, type Plan } from './destination.ts';
import type { DocumentJob } from './document-job.ts';
import { Manifest, stampOf } from './manifest.ts';
import { type Corpus, mapBlocks } from './map-documents.ts';
import type { Delivery } from './outgoing.ts';

/** A plan whose paths are folders, with one shard for each source. */
export interface ShardPlan extends Plan {
  /** The files, folders and globs as they were given. Shards keep their paths below what these have in common. */
  readonly inputs: readonly string[];
  /** All that decides the results, as JSON. When it changes, finished shards are made again. */
  readonly options: unknown;
}

interface Shard {
  readonly name: string;
  readonly source: Source;
  /** Taken before the source is read. */
  readonly stamp: string;
  readonly plan: Plan;
  readonly paths: readonly string[];
}

function folderOf(input: string): string {
  const status = statSync(input, { throwIfNoEntry: false });
  if (status) return status.isDirectory() ? input : dirname(input);
  return dirname(input.replace(/[*?[{].*/s, '*'));
}

function commonFolder(inputs: readonly string[]): string {
  const [first, ...others] = inputs.map((input) => resolve(folderOf(input)).split(sep));
  const differs = first.findIndex((part, index) => others.some((parts) => parts[index] !== part));
  return (differs < 0 ? first : first.slice(0, differs)).join(sep) + sep;
}

/** `a.jsonl` stays so, and `a.txt` becomes `a.txt.jsonl`. Records that came packed go out packed. */
function shardName(path: string, { format, layout }: OutputPlan): string {
  const kind = fileKind(path);
  const stem = kind.compression ? path.slice(0, path.lastIndexOf('.')) : path;
  const name = namedFormat(kind.format) === format ? stem : `${stem}.${format === 'table' ? 'txt' : format}`;
  return kind.compression && format !== 'parquet' && !('columns' in layout) ? `${name}.gz` : name;
}

function shardsOf(sources: readonly Source[], { output, rejects, inputs }: ShardPlan): Shard[] {
  if (sources.some(({ path }) => path === undefined)) {
    throw new UsageError('an output folder needs files as its input, not --text or a pipe. Give -o a file.');
  }
  const root = commonFolder(inputs);
  const taken = new Map(sources.map(({ name }) => [resolve(name), `the input ${name}`]));
  return sources.map((source) => {
    const below = relative(root, source.name);
    const place = (plan: OutputPlan): OutputPlan & { path: string } => {
      const path = join(plan.path ?? '', shardName(below, plan));
      const other = taken.get(resolve(path));
      if (other)
        throw new UsageError(
          `the results of ${source.name} would replace ${other}. Write to another folder.`,
        );
      taken.set(resolve(path), `those of ${source.name}`);
      return { ...plan, path };
    };
    const plan = { output: place(output), rejects: rejects && place(rejects) };
    const paths = plan.rejects ? [plan.output.path, plan.rejects.path] : [plan.output.path];
    return {
      name: shardName(below, output),
      source,
      stamp: `${source.name}:${stampOf(source.name)}`,
      plan,
      paths,
    };
  });
}

function prepareFolders(shards: readonly Shard[]): void {
  for (const folder of new Set(shards.flatMap(({ paths }) => paths.map(dirname)))) {
    try {
      mkdirSync(folder, { recursive: true });
      removeAbandonedDrafts(folder);
    } catch (error) {
      throw fileError(error, 'write', folder);
    }
  }
}

function addCounts(total: Counts, { documents, bad, rejected }: Counts): void {
  total.documents += documents;
  total.bad += bad;
  for (const [reason, count] of Object.entries(rejected))
    total.rejected[reason] = (total.rejected[reason] ?? 0) + count;
}

/** Writes each source's results to a file of its own, unless an earlier run has. The counts cover both. */
export async function writeShards<Settings>(
  job: DocumentJob<Settings, Delivery>,
  settings: Settings,
  corpus: Corpus,
  plan: ShardPlan,
): Promise<Counts & { skippedShards: number }> {
  const shards = shardsOf(corpus.sources, plan);
  prepareFolders(shards);
  const manifest = new Manifest(plan.output.path ?? '', plan.options);
  const total = noCounts();
  const pending = shards.filter(({ name, stamp, paths, source }) => {
    const counts = manifest.finished(name, stamp, paths);
    if (!counts) return true;
    addCounts(total, counts);
    if (counts.bad > 0) {
      const reason = `an earlier run skipped ${counts.bad} of its records. To list them again, delete ${paths[0]}.`;
      corpus.onWarning?.(new InputError(reason, { file: source.name }));
    }
    return false;
  });

  const sources = pending.map(({ source }) => source);
  const outcomes = mapBlocks(job, settings, { ...corpus, sources, replacesFile: false });
  try {
    let next = pending.length > 0 ? await outcomes.next() : undefined;
    for (const [index, shard] of pending.entries()) {
      const destination = await Destination.open(shard.plan);
      try {
        let brokeOff = false;
        for (; next && !next.done && next.value.source === index; next = await outcomes.next()) {
          await destination.take(next.value, shard.source.name);
          brokeOff ||= next.value.brokeOff;
        }
        const { counts } = destination;
        // A file that could not be read to its end, or at all, has no shard and is tried again next time.
        if (brokeOff || (counts.documents === 0 && counts.bad > 0)) continue;
        await destination.commit();
        manifest.record(shard.name, shard.stamp, shard.paths, counts);
        addCounts(total, counts);
      } finally {
        await destination.discard();
      }
    }
  } finally {
    await outcomes.return(undefined);
  }
  return { ...total, skippedShards: shards.length - pending.length };
}
