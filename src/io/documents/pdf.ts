import { type ChildProcess, fork } from 'node:child_process';
import { unpackError } from '../../core/errors.ts';
import { packagePath } from '../package-files.ts';
import { unreadable } from './document.ts';
import type { PdfAnswer, PdfRequest } from './pdf-process.ts';

/** It is kept, since starting it takes longer than reading most files. It ends when this process does. */
let reader: ChildProcess | undefined;
let lastTurn: Promise<unknown> = Promise.resolve();

function startReader(): ChildProcess {
  return fork(packagePath('pdf-process.js'), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
}

async function ask(request: PdfRequest): Promise<PdfAnswer> {
  if (!reader?.connected) reader = startReader();
  const child = reader;
  // Only while it works does the child keep this process alive.
  child.ref();
  try {
    return await new Promise<PdfAnswer>((resolve, reject) => {
      child.on('message', resolve).on('error', reject);
      child.on('exit', () => reject(new Error('the reader stopped, perhaps for lack of memory')));
      child.send(request);
    });
  } catch (error) {
    throw unreadable('PDF', error, request.file);
  } finally {
    for (const event of ['message', 'error', 'exit']) child.removeAllListeners(event);
    child.unref();
    child.channel?.unref();
  }
}

/** The text of a PDF, from a process that bounds the memory and time that reading it takes. */
export async function pdfProse(bytes: Uint8Array, file: string): Promise<string> {
  const turn = lastTurn.then(() => ask({ bytes, file }));
  lastTurn = turn.catch(() => {});
  const answer = await turn;
  if ('error' in answer) throw unpackError(answer.error);
  return answer.text;
}
