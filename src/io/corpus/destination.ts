import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/errors.ts';
import type { Form } from '../documents/document.ts';
import { type Chunk, openSink, type Sink } from '../output.ts';
import { type Encoder, inBatches } from '../rows.ts';
import type { Outcome } from './document-job.ts';
import { corpusEncoder, type Layout } from './encoders.ts';
import { BATCH_RESULTS } from './map-documents.ts';
import type { CorpusFormat, Delivery, Outgoing } from './outgoing.ts';

export interface OutputPlan {
  /** Standard output if there is none. */
  readonly path?: string;
  readonly format: CorpusFormat;
  readonly layout: Layout;
  /** Whether the output has the header or schema of the input. */
  readonly keepsForm: boolean;
  readonly beforeWrite?: () => void;
}

/** The output, and where rejected records go if they are wanted. */
export interface Plan {
  readonly output: OutputPlan;
  readonly rejects?: OutputPlan;
}

export interface Counts {
  documents: number;
  /** Records that could not be read. */
  bad: number;
  /** Documents by the reason for dropping them. */
  readonly rejected: Record<string, number>;
}

export const noCounts = (): Counts => ({ documents: 0, bad: 0, rejected: {} });

/** Whether records of the second form fit a file of the first. */
function fits(first: Form, other: Form): boolean {
  if ('header' in first)
    return 'header' in other && other.header.keys.every((key) => first.header.keys.includes(key));
  // Writers name the root as they like.
  return 'schema' in other && isDeepStrictEqual(first.schema.slice(1), other.schema.slice(1));
}

/** One output file, whose encoder is made once the input's form is known. */
class OutputFile {
  readonly sink: Sink;
  private readonly plan: OutputPlan;
  private readonly waiting: Outgoing[] = [];
  private encoder: Encoder<Outgoing> | undefined;
  private form: Form | undefined;

  constructor(plan: OutputPlan, sink: Sink) {
    this.plan = plan;
    this.sink = sink;
  }

  expect(form: Form | undefined, file: string): void {
    if (!form || !this.plan.keepsForm) return;
    this.form ??= form;
    if (fits(this.form, form)) return;
    throw new InputError('its columns differ from those of the first file. Write to a folder, or as JSONL.', {
      file,
    });
  }

  add(rows: readonly Outgoing[]): void {
    for (const row of rows) this.waiting.push(row);
  }

  async flush(): Promise<void> {
    if (this.waiting.length === 0) return;
    const encoder = await this.openEncoder();
    for (const rows of inBatches(this.waiting.splice(0))) await this.write(encoder.encode(rows));
  }

  /** A table's columns line up only within a batch, so there the rows of small files wait for each other. */
  get isDue(): boolean {
    return this.plan.format !== 'table' || this.waiting.length >= BATCH_RESULTS;
  }

  async end(): Promise<void> {
    await this.flush();
    for (const chunk of (await this.openEncoder()).end()) await this.write(chunk);
  }

  private async openEncoder(): Promise<Encoder<Outgoing>> {
    this.encoder ??= await corpusEncoder(this.plan.format, this.plan.layout, this.form);
    return this.encoder;
  }

  private async write(chunk: Chunk): Promise<void> {
    if (chunk.length === 0) return;
    this.plan.beforeWrite?.();
    await this.sink.write(chunk);
  }
}

/** The output and the rejects of a run or of one shard. Neither appears before `commit`. */
export class Destination {
  readonly counts: Counts = noCounts();
  private readonly files: OutputFile[] = [];

  static async open({ output, rejects }: Plan): Promise<Destination> {
    const destination = new Destination();
    for (const plan of rejects ? [output, rejects] : [output]) {
      destination.files.push(new OutputFile(plan, await openSink(plan.path)));
    }
    return destination;
  }

  async take({ form, documents, errors, results }: Outcome<Delivery>, file: string): Promise<void> {
    const { counts, files } = this;
    for (const output of files) output.expect(form, file);
    counts.documents += documents;
    counts.bad += errors.length;
    for (const { rows, rejected } of results) {
      if (rejected !== undefined) counts.rejected[rejected] = (counts.rejected[rejected] ?? 0) + 1;
      files[rejected === undefined ? 0 : 1]?.add(rows);
    }
    for (const output of files) if (output.isDue) await output.flush();
  }

  async commit(): Promise<void> {
    for (const output of this.files) await output.end();
    for (const { sink } of this.files) await sink.commit();
  }

  /** Does nothing after `commit`. */
  async discard(): Promise<void> {
    for (const { sink } of this.files) await sink.discard();
  }
}
