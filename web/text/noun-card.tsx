import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../src/core/counted.ts';
import { type Output, post } from '../api.ts';
import { spaced, whole } from '../format.ts';
import { IconButton } from '../parts/button.tsx';
import { Empty, Problem } from '../parts/states.tsx';
import { useAnswer } from '../parts/use-answer.ts';
import { type NounKind, shadeClass } from './reading.ts';

interface NounCardProps {
  readonly kind?: NounKind;
  /** The senses that the user has chosen, which the scores may not show yet. */
  readonly senses: ReadonlyMap<string, string>;
  onStep(by: number): void;
  onSense(lemma: string, concept: string): void;
}

type Entry = Output<'/api/workbench/noun'>;

const HIDDEN_SHOWN = 10;

function Details({
  entry,
  picked,
  onSense,
}: { entry: Entry; picked?: string } & Pick<NounCardProps, 'onSense'>): JSX.Element {
  const { lemma, concept, gloss, senses, path, hidden, hiddenCount } = entry;
  const names = hidden.slice(0, HIDDEN_SHOWN).map(({ name }) => name);
  return (
    <>
      <p class="gloss">{gloss}</p>
      <div>
        <h3>Place in the taxonomy</h3>
        <ol class="lineage">
          {path.map(({ concept, name }) => (
            <li key={concept}>{name}</li>
          ))}
        </ol>
      </div>
      <div>
        <h3>Hidden concepts</h3>
        <p class="hidden-concepts">
          {hiddenCount === 0 ? 'None: nothing lies below this sense.' : names.join(', ')}
          {hiddenCount > names.length && (
            <span class="aside"> and {whole(hiddenCount - names.length)} more</span>
          )}
        </p>
      </div>
      {senses.length > 1 && (
        <div class="senses" role="radiogroup" aria-label={`Sense of ${spaced(lemma)}`}>
          <h3>Choose among its {senses.length} senses</h3>
          {senses.map((sense) => (
            <label key={sense.concept}>
              <input
                type="radio"
                name="sense"
                checked={sense.concept === (picked ?? concept)}
                onChange={() => onSense(lemma, sense.concept)}
              />
              <span>{sense.gloss}</span>
              <span class={`pool ${shadeClass(sense.poolSize)}`} title="Concepts covered">
                {whole(sense.poolSize)}
              </span>
            </label>
          ))}
        </div>
      )}
    </>
  );
}

export function NounCard({ kind, senses, onStep, onSense }: NounCardProps): JSX.Element {
  const { lemma, concept } = kind ?? {};
  const asked = useMemo(() => (lemma && concept ? { lemma, concept } : undefined), [lemma, concept]);
  const { value: entry, error } = useAnswer(asked, (noun) => post('/api/workbench/noun', noun));
  return (
    <section class="card noun-card" aria-label="Chosen noun">
      <header>
        <h2>{kind ? spaced(kind.lemma) : 'Noun'}</h2>
        <span class="aside fill">
          {kind && `used ${kind.count === 1 ? 'once' : counted(kind.count, 'time')}`}
          {kind?.concept && ` · covers ${counted(kind.poolSize, 'concept')}`}
        </span>
        <IconButton icon="previous" label="Previous noun" disabled={!kind} onClick={() => onStep(-1)} />
        <IconButton icon="next" label="Next noun" disabled={!kind} onClick={() => onStep(1)} />
      </header>
      <div key={entry?.lemma} class="card-body">
        <Problem message={error} />
        {!kind && <Empty title="No noun yet">Choose one in the text to see its sense.</Empty>}
        {kind && !concept && (
          <Empty title="Not counted">WordNet has no sense of this word below “entity”.</Empty>
        )}
        {entry && <Details entry={entry} picked={senses.get(entry.lemma)} onSense={onSense} />}
      </div>
    </section>
  );
}
