import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { counted } from '../../src/core/counted.ts';
import { type Fact, factKey } from '../../src/graph/graph.ts';
import { hasServedModel, uploadsOf } from '../api.ts';
import { Button, OpenButton } from '../parts/button.tsx';
import { DropView } from '../parts/drop-view.tsx';
import { Busy, Empty, Problem } from '../parts/states.tsx';
import { countWhile } from '../parts/stepping.ts';
import { Tabs } from '../parts/tabs.tsx';
import type { Theme } from '../theme.ts';
import { AskForm } from './ask-form.tsx';
import { Canvas } from './canvas.tsx';
import { EXAMPLES } from './example.ts';
import { Answers, Awaited, Facts, Inferred, Rules } from './findings.tsx';
import { useChoice } from './use-choice.ts';
import { useScene } from './use-scene.ts';
import { useStudy } from './use-study.ts';
import { WhyCard } from './why-card.tsx';
import { WriteDialog } from './write-dialog.tsx';

type TabName = 'Inferred' | 'Rules' | 'Facts' | 'Answers';

const SERVED_TITLE = 'Served model';

export function GraphView({ hidden, theme }: { hidden: boolean; theme: Theme }): JSX.Element {
  const [study, { open, infer, cancel, dismissError }] = useStudy();
  const { graph, inference, work } = study;
  const [threshold, setThreshold] = useState(0.5);
  const [tab, setTab] = useState<TabName>('Inferred');
  const [written, setWritten] = useState('');
  const [served, setServed] = useState(false);
  const [writing, setWriting] = useState(false);
  const { choice, choose, reply, ask } = useChoice(study);
  const kept = useMemo(() => {
    const inferred = inference?.inferred ?? [];
    return inferred.slice(
      0,
      countWhile(inferred.length, (at) => inferred[at].probability >= threshold),
    );
  }, [inference, threshold]);
  const { scene, drawn, verdict, outdated, error } = useScene(study, choice, kept);

  function openText(title: string, text: string): void {
    setWritten(text);
    open(title, [{ name: 'text', text }]);
  }

  function openFiles(files: File[]): void {
    open(files.length === 1 ? files[0].name : `${files.length} files`, uploadsOf(files));
  }

  function chooseDrawn(fact: Fact): void {
    const same = (other: Fact): boolean => factKey(other) === factKey(fact);
    const known = drawn?.facts.find(same);
    const proposal = known ? undefined : kept.find(same);
    if (!known && !proposal) return;
    choose({ known, proposal });
    setTab(known ? 'Facts' : 'Inferred');
  }

  async function start(): Promise<void> {
    // If the server is gone, opening the example says so.
    const isServed = await hasServedModel().catch(() => false);
    setServed(isServed);
    if (isServed) open(SERVED_TITLE);
    else openText(EXAMPLES[0].title, EXAMPLES[0].text);
  }

  useEffect(() => void start(), []);
  useEffect(() => setTab('Inferred'), [graph]);
  useEffect(() => {
    if (reply.question) setTab(reply.value?.entity === undefined ? 'Answers' : 'Facts');
  }, [reply.question?.asked]);

  const best = inference?.inferred[0];
  const choosing = { choice, onChoose: choose };
  const awaited = <Awaited study={study} onInfer={infer} />;
  const panels: Record<TabName, JSX.Element> = {
    Inferred: inference ? (
      <Inferred
        {...{ study, inference, kept, threshold }}
        {...choosing}
        onThreshold={setThreshold}
        onInfer={infer}
      />
    ) : (
      awaited
    ),
    Rules: inference ? <Rules inference={inference} {...choosing} /> : awaited,
    Facts: <Facts drawn={drawn} {...choosing} />,
    Answers: <Answers reply={reply} threshold={threshold} {...choosing} />,
  };
  const tabs: { name: TabName; count?: number }[] = [
    { name: 'Inferred', count: inference?.inferredCount },
    { name: 'Rules', count: inference?.ruleCount },
    { name: 'Facts', count: graph?.facts },
    { name: 'Answers', count: reply.value?.answers?.length },
  ];

  return (
    <DropView
      name="Graph"
      hidden={hidden}
      hint="A graph in TSV, CSV, JSONL, N-Triples or Turtle, or some text"
      onFiles={openFiles}
    >
      <Problem message={study.error} onDismiss={dismissError} />
      <Problem message={error} />
      <div class="panes">
        <section class="card drawing-card" aria-label="Drawing">
          <header>
            <h2>{study.title ?? 'Graph'}</h2>
            <span class="aside fill">
              {graph && `${counted(graph.facts, 'fact')} · ${counted(graph.entities, 'entity', 'entities')}`}
            </span>
            <span class="actions">
              {served && <Button look="quiet" label={SERVED_TITLE} onClick={() => open(SERVED_TITLE)} />}
              {EXAMPLES.map(({ label, title, text }) => (
                <Button key={label} look="quiet" label={label} onClick={() => openText(title, text)} />
              ))}
              <Button icon="edit" label="Type or paste…" onClick={() => setWriting(true)} />
              <OpenButton onFiles={openFiles} />
            </span>
          </header>
          {scene ? (
            <Canvas
              scene={scene}
              theme={theme}
              onEntity={(entity) => choose({ entity })}
              onFact={chooseDrawn}
              onBackground={() => choose({})}
            />
          ) : (
            <Empty title={work || graph ? 'Reading…' : 'No graph yet'}>
              Drop a graph file, or some text to take facts from.
            </Empty>
          )}
          <footer>
            <span class="legend known">Known</span>
            <span class="legend inferred">Inferred</span>
            <span class="legend support">
              {choice.rule ? 'In the rule’s conditions' : 'Supports the chosen fact'}
            </span>
            <span class="fill" />
            {!work && drawn?.whole === false && 'A neighbourhood is drawn'}
            {work && <Busy {...work} />}
            {work && <Button look="quiet" label="Cancel" onClick={cancel} />}
          </footer>
        </section>
        <section class="card findings" aria-label="Findings">
          <AskForm
            key={graph?.id}
            graph={graph?.id}
            example={best && `${best.subject} ${best.relation} ?`}
            onAsk={ask}
          />
          <Tabs<TabName> tabs={tabs} shown={tab} onShow={setTab}>
            {panels[tab]}
          </Tabs>
        </section>
        <WhyCard choice={choice} verdict={verdict} outdated={outdated} drawn={drawn} threshold={threshold} />
      </div>
      {writing && (
        <WriteDialog
          text={written}
          onWritten={(text) => openText('Your text', text)}
          onClose={() => setWriting(false)}
        />
      )}
    </DropView>
  );
}
