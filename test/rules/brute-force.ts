import fc from 'fast-check';

export type Triple = [number, number, number];

export const ENTITIES = 7;
export const RELATIONS = 2;

export const smallGraphs = fc.array(
  fc.tuple(fc.nat(ENTITIES - 1), fc.nat(RELATIONS - 1), fc.nat(ENTITIES - 1)),
  { minLength: 1, maxLength: 22, size: 'max' },
);

function edgesBy(triples: Triple[], step: number) {
  return triples
    .filter(([, relation]) => relation === step >> 1)
    .map(([s, , o]) => (step & 1 ? [o, s] : [s, o]));
}

/** The pairs `x y` that satisfy a body, by trying every binding of its variables. */
export function pairsOf(
  triples: Triple[],
  steps: number[],
  parallel: boolean,
  distinct: boolean,
): Set<string> {
  if (parallel) {
    const [first, second] = steps.map((step) => pairsOf(triples, [step], false, distinct));
    return new Set([...first].filter((pair) => second.has(pair)));
  }
  let paths = edgesBy(triples, steps[0]);
  for (const step of steps.slice(1)) {
    const edges = edgesBy(triples, step);
    paths = paths.flatMap((path) =>
      edges.filter(([from]) => from === path.at(-1)).map(([, to]) => [...path, to]),
    );
  }
  return new Set(
    paths
      .filter((path) => !distinct || new Set(path).size === path.length)
      .map((path) => `${path[0]} ${path.at(-1)}`),
  );
}

/** Every rule that has some support, with its counts. */
export function allRules(triples: Triple[], maxLength: number, distinct: boolean) {
  const steps = Array.from({ length: 2 * RELATIONS }, (_, step) => step);
  const paths = (length: number): number[][] =>
    length === 0 ? [[]] : paths(length - 1).flatMap((path) => steps.map((step) => [...path, step]));
  const bodies = Array.from({ length: maxLength }, (_, at) => paths(at + 1))
    .flat()
    .map((path) => ({ steps: path, parallel: false }));
  if (maxLength > 1)
    bodies.push(
      ...paths(2)
        .filter(([a, b]) => a < b)
        .map((pair) => ({ steps: pair, parallel: true })),
    );
  return bodies.flatMap(({ steps, parallel }) => {
    const pairs = [...pairsOf(triples, steps, parallel, distinct)];
    return Array.from({ length: RELATIONS }, (_, head) => {
      const facts = pairsOf(triples, [2 * head], false, false);
      const [subjects, objects] = [0, 1].map(
        (side) => new Set([...facts].map((pair) => pair.split(' ')[side])),
      );
      const side = subjects.size >= objects.size ? 0 : 1;
      const restatesHead = (parallel || steps.length === 1) && steps.includes(2 * head);
      return {
        head,
        steps,
        parallel,
        support: restatesHead ? 0 : pairs.filter((pair) => facts.has(pair)).length,
        bodySize: pairs.length,
        pcaBodySize: pairs.filter((pair) => [subjects, objects][side].has(pair.split(' ')[side])).length,
        facts: facts.size,
      };
    }).filter(({ support }) => support > 0);
  });
}
