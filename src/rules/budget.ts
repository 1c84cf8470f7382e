export interface Effort {
  /** False if a larger allowance would do more. */
  readonly finished: boolean;
  readonly work: number;
}

export interface Spent<Result> extends Effort {
  /** For as many of the first items as the budget reached. */
  readonly results: Result[];
}

/** The rest of a budget is let go once it is this small a share. */
const CHANGE = 1 / 50;

/**
 * Shares a budget of work between items, in their order, giving each at least `leastAllowance`. Most items
 * need far less than their share; what they leave goes to those not yet tried, then to those cut short.
 * Only counted work decides, so the outcome is the same on any machine and any number of workers.
 */
export async function spend<Item, Result extends Effort>(
  items: readonly Item[],
  budget: number,
  leastAllowance: number,
  run: (items: readonly Item[], allowance: number) => Promise<Result[]>,
): Promise<Spent<Result>> {
  const results: Result[] = [];
  let work = 0;
  const attempt = async (places: readonly number[], allowance: number): Promise<void> => {
    const outcomes = await run(
      places.map((place) => items[place]),
      allowance,
    );
    for (const [at, outcome] of outcomes.entries()) {
      results[places[at]] = outcome;
      work += outcome.work;
    }
  };

  let allowance = Math.max(leastAllowance, budget / items.length);
  while (results.length < items.length && work < budget * (1 - CHANGE)) {
    const affordable = Number.isFinite(budget) ? Math.ceil((budget - work) / allowance) : items.length;
    const length = Math.min(affordable, items.length - results.length);
    await attempt(
      Array.from({ length }, (_, at) => results.length + at),
      allowance,
    );
  }
  for (;;) {
    const unfinished = [...results.keys()].filter((place) => !results[place].finished);
    if (unfinished.length === 0) return { results, finished: results.length === items.length, work };
    const larger = (budget - work) / unfinished.length;
    if (larger < 2 * allowance) return { results, finished: false, work };
    allowance = larger;
    await attempt(unfinished, allowance);
  }
}
