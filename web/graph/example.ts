import birds from '../../examples/birds.tsv';

export interface Example {
  readonly label: string;
  readonly title: string;
  readonly text: string;
}

/** Sentences, too few to learn from; and a graph file that is large enough. */
export const EXAMPLES: readonly Example[] = [
  {
    label: 'Towns',
    title: 'Example: three towns',
    text: `Dimitar is married to Daniela. Daniela lives in Ravda. Dimitar works at Aurora Hotel. Aurora Hotel is located in Ravda.

Ivan is married to Maria. Maria lives in Ravda. Ivan lives in Ravda. Ivan works at Aurora Hotel.

Georgi is married to Elena. Elena lives in Burgas. Elena works at Aurora Hotel. Georgi lives in Burgas. Georgi works at Neptun Shipping. Neptun Shipping is located in Burgas.

Petar is married to Vera. Vera lives in Sozopol. Petar lives in Sozopol. Vera works at Neptun Shipping.

Stefan is married to Nadia. Nadia lives in Sozopol. Stefan lives in Sozopol. Nadia works at Aurora Hotel.

Boris is married to Irina. Irina lives in Sozopol.
`,
  },
  { label: 'Birds', title: 'Example: birds', text: birds },
];
