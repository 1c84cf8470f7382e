import type { Column } from './witness.ts';

/** Where each number stands in a candidate's row. */
export interface Layout {
  readonly columns: Column[];
  /** Where each witness's columns start. */
  readonly starts: number[];
  /** A column, and the column of its share of the shortlist's best. */
  readonly comparisons: { readonly from: number; readonly to: number }[];
}

export function layOut(byWitness: readonly (readonly Column[])[]): Layout {
  const { columns, starts, comparisons }: Layout = {
    columns: [{ name: 'like the sample', part: 'structure', compared: false }],
    starts: [],
    comparisons: [],
  };
  for (const own of byWitness) {
    const start = columns.length;
    starts.push(start);
    columns.push(...own);
    for (const [index, column] of own.entries()) {
      if (!column.compared) continue;
      comparisons.push({ from: start + index, to: columns.length });
      columns.push({ ...column, name: `${column.name}, against the best`, compared: false });
    }
  }
  return { columns, starts, comparisons };
}
