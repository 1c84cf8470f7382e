import { type HierarchyRectangularNode, hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';
import type { JSX } from 'preact';
import type { Tile } from '../../src/server/workbench/tiles.ts';
import { percent, spaced } from '../format.ts';
import { Empty } from '../parts/states.tsx';
import { type Size, useSize } from '../parts/use-size.ts';
import type { Reading } from './reading.ts';

interface TreemapProps {
  readonly reading?: Reading;
  readonly chosenLemma?: string;
  onChoose(lemma: string): void;
}

/** Laid out as if the tiles were this much narrower, so that they come out wide enough for words. */
const WIDENING = 1.8;

function layOut(tiles: readonly Tile[], { width, height }: Size): HierarchyRectangularNode<Tile>[] {
  const whole: Tile = { name: '', share: 0, nouns: [] };
  const root = hierarchy(whole, (tile) => (tile === whole ? tiles : undefined)).sum(({ share }) => share);
  return treemap<Tile>()
    .tile(treemapSquarify.ratio(1))
    .size([width / WIDENING, height])(root)
    .leaves();
}

export function Treemap({ reading, chosenLemma = '', onChoose }: TreemapProps): JSX.Element {
  const [frame, size] = useSize();
  const scored = reading?.scores.reason === null;
  const feeds = scored && reading.mass.some(({ nouns }) => nouns[0] === chosenLemma);
  return (
    <section class="card treemap" aria-label="Treemap">
      <header>
        <h2 class="fill">Where the mass lies</h2>
        {feeds && <span class="legend">Most from “{spaced(chosenLemma)}”</span>}
      </header>
      {scored ? (
        <div class="tiles" ref={frame}>
          {layOut(reading.mass, size).map(({ data: { name, share, nouns }, x0, x1, y0, y1 }, place) => {
            const sources = nouns.length > 0 ? `from ${spaced(nouns.join(', '))}` : 'small branches';
            const title = `${name}: ${percent(share)} of the mass, ${sources}`;
            return (
              <button
                key={place}
                type="button"
                style={{
                  left: `${x0 * WIDENING}px`,
                  top: `${y0}px`,
                  width: `${(x1 - x0) * WIDENING}px`,
                  height: `${y1 - y0}px`,
                }}
                title={title}
                disabled={nouns.length === 0}
                aria-label={title}
                aria-current={nouns[0] === chosenLemma}
                onClick={() => onChoose(nouns[0])}
              >
                <b>{name}</b>
                <span>{percent(share)}</span>
                <span>{sources}</span>
              </button>
            );
          })}
        </div>
      ) : (
        <Empty title="No mass yet">Each noun adds one for every concept that it covers.</Empty>
      )}
    </section>
  );
}
