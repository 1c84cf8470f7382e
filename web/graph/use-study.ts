import { useEffect, useRef, useState } from 'preact/hooks';
import type { Progress } from '../../src/core/executor.ts';
import { SERVED_MODEL } from '../../src/server/ids.ts';
import { discard, type Input, type Output, post, runJob } from '../api.ts';

export type Inference = Output<'/api/workbench/infer'>;
export type Proposal = Inference['inferred'][number];
type Opening = Input<'/api/workbench/open'>;
export type Judge = Input<'/api/workbench/infer'>['judge'];

/** A graph on the server, and what has been inferred from it so far. */
export interface Study {
  readonly title?: string;
  readonly graph?: Output<'/api/workbench/open'>;
  /** The id of the model that answers questions. */
  readonly model?: string;
  readonly judge?: Judge;
  readonly inference?: Inference;
  readonly work?: { readonly label: string; readonly progress?: Progress };
  readonly error?: string;
}

interface StudyActions {
  /** With no files, it opens the graph of the model that the server was started with. */
  open(title: string, files?: Opening['files'] | Promise<Opening['files']>): void;
  infer(judge: Judge): void;
  cancel(): void;
  dismissError(): void;
}

/** Up to this many facts, learning takes seconds and starts unasked. */
const LEARNS_UNASKED = 5000;
const LABELS: Record<Judge, string> = {
  rules: 'Applying rules',
  learned: 'Learning a model',
  served: 'Inferring',
};

/** Opens graphs and infers from them: by rule confidence at once, then with a learned model. */
export function useStudy(): [Study, StudyActions] {
  const [study, setStudy] = useState<Study>({});
  const running = useRef<AbortController | undefined>(undefined);
  const update = (changes: Study): void => setStudy((before) => ({ ...before, ...changes }));

  useStored('graphs', study.graph?.id);
  useStored('models', study.model);

  /** Only the newest piece of work runs. What fails leaves the graph on screen as it was. */
  async function attempt(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    update({ error: undefined });
    const error = await work(signal).catch(({ message }: Error) => message);
    if (!signal.aborted) update({ work: undefined, error: error ?? undefined });
  }

  async function infer(graph: string, judge: Judge, signal: AbortSignal): Promise<void> {
    const label = LABELS[judge];
    update({ work: { label } });
    const onProgress = (progress: Progress): void => update({ work: { label, progress } });
    const inference = await runJob('/api/workbench/infer', { graph, judge }, signal, onProgress);
    update({ inference, judge, model: inference.model });
  }

  const actions: StudyActions = {
    open: (title, files) =>
      attempt(async (signal) => {
        update({ work: { label: `Reading ${title}` } });
        const graph = await post('/api/workbench/open', { files: await files }, signal);
        const judge = files ? 'rules' : 'served';
        setStudy({ title, graph, judge, model: files ? undefined : SERVED_MODEL });
        await infer(graph.id, judge, signal);
        if (files && graph.facts <= LEARNS_UNASKED) await infer(graph.id, 'learned', signal);
      }),
    infer: (judge) => attempt(async (signal) => study.graph && infer(study.graph.id, judge, signal)),
    cancel() {
      running.current?.abort();
      update({ work: undefined });
    },
    dismissError: () => update({ error: undefined }),
  };
  return [study, actions];
}

/** Frees what the server holds under an id once the page has no more use for it. */
function useStored(collection: 'graphs' | 'models', id: string | undefined): void {
  useEffect(() => {
    if (id === undefined || id === SERVED_MODEL) return;
    const leave = ({ persisted }: PageTransitionEvent): void => {
      if (!persisted) discard(collection, id);
    };
    addEventListener('pagehide', leave);
    return () => {
      removeEventListener('pagehide', leave);
      discard(collection, id);
    };
  }, [collection, id]);
}
