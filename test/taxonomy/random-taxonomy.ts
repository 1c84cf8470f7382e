import fc from 'fast-check';

const FORMS = [
  'ant',
  'Ant',
  'bee',
  'cow',
  'Cow',
  'doe',
  'elk',
  'fox',
  'gnu',
  'hen',
  'ibex',
  'jay',
  'sea_cow',
  'yak',
];

export const LEMMAS = [...new Set(FORMS.map((form) => form.toLowerCase()))];

/** Small hierarchies with several roots and parents, shared forms, instances, and frequencies that reorder concepts. */
export const randomSenses = fc
  .array(
    fc.record({
      forms: fc.uniqueArray(fc.constantFrom(...FORMS), { minLength: 1, maxLength: 3 }),
      above: fc.array(fc.nat(), { maxLength: 3 }),
      instance: fc.nat(7).map((draw) => draw === 3),
      frequency: fc.nat(3),
    }),
    { minLength: 1, maxLength: 25, size: 'max' },
  )
  .map((senses) =>
    senses
      .map(({ above, instance, ...sense }, index) => ({
        ...sense,
        id: `s${index}`,
        instance: instance && index > 0,
        parents: index === 0 ? [] : above.map((draw) => `s${draw % index}`),
      }))
      .reverse(),
  );

/** The definition, followed naively: a lemma's pool as a set of names, or undefined if it is not counted. */
export function naivePool(senses, kind, lemma) {
  const inside = (sense) =>
    !sense.instance &&
    (sense.parents.length === 0 || senses.some((other) => sense.parents.includes(other.id) && inside(other)));
  const spells = (form) => form.toLowerCase() === lemma;
  const own = senses.filter(({ forms }) => forms.some(spells));
  if (kind === 'terms') own.sort((a, b) => Number(spells(b.forms[0])) - Number(spells(a.forms[0])));
  const firstInside = own.find(inside);
  if (!firstInside) return undefined;
  const pool = new Set([kind === 'terms' ? firstInside.id : firstInside.forms.find(spells)]);
  const reached = new Set(inside(own[0]) ? [own[0]] : []);
  for (const sense of reached) {
    for (const child of senses.filter(({ parents, instance }) => parents.includes(sense.id) && !instance)) {
      for (const name of kind === 'terms' ? [child.id] : child.forms) pool.add(name);
      reached.add(child);
    }
  }
  return pool;
}

export function naiveEntropy(pools) {
  const counts = new Map();
  for (const pool of pools) for (const concept of pool) counts.set(concept, (counts.get(concept) ?? 0) + 1);
  const mass = pools.reduce((sum, pool) => sum + pool.size, 0);
  return [...counts.values()].reduce((sum, count) => sum - (count / mass) * Math.log2(count / mass), 0);
}
