import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Input, post } from '../api.ts';
import { whole } from '../format.ts';
import { Button } from '../parts/button.tsx';
import { Problem } from '../parts/states.tsx';
import type { Proposal } from './use-study.ts';

type Format = Input<'/api/workbench/export'>['format'];

const FORMATS: Record<Format, string> = {
  csv: 'CSV',
  tsv: 'TSV',
  jsonl: 'JSONL',
  nt: 'N-Triples',
  ttl: 'Turtle',
};

export function ExportRow({ kept }: { kept: readonly Proposal[] }): JSX.Element {
  const [format, setFormat] = useState<Format>('csv');
  const [error, setError] = useState<string>();

  async function save(): Promise<void> {
    setError(undefined);
    const { text } = await post('/api/workbench/export', { facts: [...kept], format });
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(document.createElement('a'), { href, download: `inferred.${format}` }).click();
    URL.revokeObjectURL(href);
  }

  return (
    <>
      <Problem message={error} onDismiss={() => setError(undefined)} />
      <div class="export-row">
        <select
          class="field"
          aria-label="Export format"
          value={format}
          onChange={({ currentTarget }) => setFormat(currentTarget.value as Format)}
        >
          {Object.entries(FORMATS).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
        <Button
          icon="save"
          label={`Export ${whole(kept.length)} kept`}
          disabled={kept.length === 0}
          onClick={() => save().catch(({ message }) => setError(message))}
        />
      </div>
    </>
  );
}
