import type { Source } from '../source.ts';
import { type Corpus, mapDocuments } from './map-documents.ts';
import { Spool } from './spool.ts';
import valuesJob, { type ValuesSettings } from './values.job.ts';

const DIGIT_BITS = 16;

/**
 * The value that has `rank` values before it in order. It is found in four passes, sixteen bits at a time,
 * since doubles that are not negative sort as their bits do.
 */
export function valueAtRank(batches: Iterable<Float64Array>, rank: number): number {
  const found = new DataView(new ArrayBuffer(8));
  const value = new DataView(new ArrayBuffer(8));
  let before = rank;
  for (let byte = 0; byte < 8; byte += 2) {
    const counts = new Float64Array(2 ** DIGIT_BITS);
    for (const batch of batches) {
      for (const number of batch) {
        value.setFloat64(0, Math.max(0, number));
        let agreed = 0;
        while (agreed < byte && value.getUint16(agreed) === found.getUint16(agreed)) agreed += 2;
        if (agreed === byte) counts[value.getUint16(byte)]++;
      }
    }
    let digit = 0;
    while (before >= counts[digit]) before -= counts[digit++];
    found.setUint16(byte, digit);
  }
  return found.getFloat64(0);
}

/** A pipe gives its bytes only once, so they are kept on disk. */
export async function rereadable(source: Source): Promise<Source> {
  if (source.size !== undefined) return source;
  const spool = new Spool<Uint8Array>();
  let size = 0;
  for await (const chunk of source.chunks()) {
    spool.add(chunk);
    size += chunk.length;
  }
  return {
    ...source,
    size,
    async *chunks() {
      yield* spool;
    },
  };
}

/**
 * The least and greatest value of a measure that lie between two percentiles of the scored documents.
 * Percentile p stands at rank p/100 · (n − 1), as in NumPy and spreadsheets. Bad records are left for the next pass to report.
 */
export async function percentileBounds(
  corpus: Corpus,
  settings: ValuesSettings,
  percentiles: { min?: number; max?: number },
): Promise<{ min?: number; max?: number }> {
  const spool = new Spool<Float64Array>();
  const quiet: Corpus = {
    ...corpus,
    columns: 'text',
    replacesFile: false,
    onError: () => {},
    onWarning: undefined,
    onProgress: ({ done }) => corpus.onProgress?.({ stage: 'Finding the percentiles', done }),
  };
  try {
    let count = 0;
    for await (const values of mapDocuments(valuesJob, settings, quiet)) {
      spool.add(Float64Array.from(values));
      count += values.length;
    }
    const at = (percentile: number | undefined, round: (rank: number) => number): number | undefined =>
      percentile === undefined || count === 0
        ? undefined
        : valueAtRank(spool, round((percentile * (count - 1)) / 100));
    return { min: at(percentiles.min, Math.ceil), max: at(percentiles.max, Math.floor) };
  } finally {
    spool.close();
  }
}
