/** Two couples show that spouses share a town, and the third leaves Dimitar's to be inferred. */
export const COUPLES = [
  ['Ivan', 'married_to', 'Maria'],
  ['Maria', 'lives_in', 'Varna'],
  ['Ivan', 'lives_in', 'Varna'],
  ['Georgi', 'married_to', 'Elena'],
  ['Elena', 'lives_in', 'Burgas'],
  ['Georgi', 'lives_in', 'Burgas'],
  ['Dimitar', 'married_to', 'Daniela'],
  ['Daniela', 'lives_in', 'Ravda'],
].map(([subject, relation, object]) => ({ subject, relation, object }));

export const COUPLES_AS_TSV = COUPLES.map((fact) => `${Object.values(fact).join('\t')}\n`).join('');
