import { useEffect, useRef, useState } from 'preact/hooks';
import type { Progress } from '../../src/core/executor.ts';
import { discard, type Input, type Output, post, runJob } from '../api.ts';

export type Inference = Output<'/api/workbench/infer'>;
export type Proposal = Inference['inferred'][number];
export type GraphFiles = Input<'/api/workbench/open'>['files'];

/** A graph on the server, and what has been inferred from it so far. */
export interface Study {
  readonly title?: string;
  readonly graph?: Output<'/api/workbench/open'>;
  readonly inference?: Inference;
  /** Whether learning has been tried to its end. */
  readonly learned?: boolean;
  readonly work?: { readonly label: string; readonly progress?: Progress };
  readonly error?: string;
}

interface StudyActions {
  open(title: string, files: GraphFiles | Promise<GraphFiles>): void;
  infer(learn: boolean): void;
  cancel(): void;
  dismissError(): void;
}

/** Up to this many facts, learning takes seconds and starts unasked. */
const LEARNS_UNASKED = 5000;

/** Opens graphs and infers from them: by rule confidence at once, then with a learned model. */
export function useStudy(): [Study, StudyActions] {
  const [study, setStudy] = useState<Study>({});
  const running = useRef<AbortController | undefined>(undefined);
  const update = (changes: Study): void => setStudy((before) => ({ ...before, ...changes }));

  useStored('graphs', study.graph?.id);
  useStored('models', study.inference?.model);

  /** Only the newest piece of work runs. What fails leaves the graph on screen as it was. */
  async function attempt(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    update({ error: undefined });
    const error = await work(signal).catch(({ message }: Error) => message);
    if (!signal.aborted) update({ work: undefined, error: error ?? undefined });
  }

  async function infer(graph: string, learn: boolean, signal: AbortSignal): Promise<void> {
    const label = learn ? 'Learning a model' : 'Applying rules';
    update({ work: { label } });
    const onProgress = (progress: Progress): void => update({ work: { label, progress } });
    update({
      inference: await runJob('/api/workbench/infer', { graph, learn }, signal, onProgress),
      learned: learn,
    });
  }

  const actions: StudyActions = {
    open: (title, files) =>
      attempt(async (signal) => {
        update({ work: { label: `Reading ${title}` } });
        const graph = await post('/api/workbench/open', { files: await files }, signal);
        setStudy({ title, graph });
        await infer(graph.id, false, signal);
        if (graph.facts <= LEARNS_UNASKED) await infer(graph.id, true, signal);
      }),
    infer: (learn) => attempt(async (signal) => study.graph && infer(study.graph.id, learn, signal)),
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
    if (id === undefined) return;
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
