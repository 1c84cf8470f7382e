import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { whole } from '../format.ts';
import type { Proposal } from './use-study.ts';

interface ThresholdProps {
  readonly inferred: readonly Proposal[];
  readonly threshold: number;
  readonly kept: number;
  readonly pruned: number;
  onChange(threshold: number): void;
}

const BINS = 50;

/** A slider over a histogram of the inferred facts' probabilities. */
export function Threshold({ inferred, threshold, kept, pruned, onChange }: ThresholdProps): JSX.Element {
  const heights = useMemo(() => {
    const counts = new Array<number>(BINS).fill(0);
    for (const { probability } of inferred) counts[Math.min(BINS - 1, Math.floor(probability * BINS))]++;
    // Logarithmic, or the many unlikely facts would flatten the few likely ones.
    const tallest = Math.log1p(Math.max(1, ...counts));
    return counts.map((count) => Math.log1p(count) / tallest);
  }, [inferred]);

  return (
    <div class="threshold">
      <label for="threshold">
        Threshold <b>{threshold.toFixed(2)}</b>
      </label>
      <output for="threshold">
        {whole(pruned)} pruned · <b>{whole(kept)} kept</b>
      </output>
      <div class="histogram" aria-hidden="true">
        {heights.map((height, bin) => (
          <span
            key={bin}
            class={(bin + 1) / BINS > threshold ? 'kept' : ''}
            style={{ height: `${height * 100}%` }}
          />
        ))}
      </div>
      <input
        id="threshold"
        type="range"
        min="0"
        max="1"
        step="0.01"
        value={threshold}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
