import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { LimitError, type PackedError, packError } from '../../core/errors.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';

/*
 * The process in which PDFs are read, one at a time. The library has no limits, and a kilobyte of PDF can unpack to
 * gigabytes or draw without end. So it runs on a thread, which is stopped when the process uses too much.
 */

export interface PdfRequest {
  readonly bytes: Uint8Array;
  readonly file: string;
}

export type PdfAnswer = { readonly text: string } | { readonly error: PackedError };

const CHECK_MILLISECONDS = 50;
/** Of the file's bytes, on their way to the library. */
const COPIES = 4;

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Returns a function that tells which limit the process has passed since this call, if any. */
function budgetFor({ length }: Uint8Array): () => string | undefined {
  const seconds = Math.round(LIMITS.pdfSeconds * (1 + length / 2 ** 20));
  const lastSecond = cpuSeconds() + seconds;
  const mostBytes = process.memoryUsage.rss() + COPIES * length + LIMITS.pdfMemoryBytes;
  return () => {
    if (process.memoryUsage.rss() > mostBytes) return `${megabytes(LIMITS.pdfMemoryBytes)} of memory`;
    return cpuSeconds() > lastSecond ? `${seconds} seconds` : undefined;
  };
}

function supervise(): void {
  let watch: NodeJS.Timeout | undefined;
  const answer = (message: PdfAnswer): void => {
    clearInterval(watch);
    process.send?.(message);
  };
  const startThread = (): Worker => new Worker(new URL(import.meta.url)).on('message', answer);
  let thread = startThread();
  process.on('disconnect', () => process.exit());
  process.on('message', (request: PdfRequest) => {
    const passedLimit = budgetFor(request.bytes);
    thread.postMessage(request);
    watch = setInterval(async () => {
      const limit = passedLimit();
      if (limit === undefined) return;
      clearInterval(watch);
      await thread.off('message', answer).terminate();
      thread = startThread();
      const reason = `reading it takes more than the limit of ${limit}. Save its text with another tool.`;
      answer({ error: packError(new LimitError(reason, { file: request.file })) });
    }, CHECK_MILLISECONDS);
  });
}

async function read({ bytes, file }: PdfRequest): Promise<PdfAnswer> {
  try {
    return { text: await (await import('./pdf-text.ts')).pdfText(bytes, file) };
  } catch (error) {
    return { error: packError(error) };
  }
}

if (isMainThread) supervise();
else parentPort?.on('message', async (request: PdfRequest) => parentPort?.postMessage(await read(request)));
