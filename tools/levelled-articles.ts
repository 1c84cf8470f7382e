import { readFileSync } from 'node:fs';
import { shared } from '../checks/harness.ts';

/** One news article, as teachers rewrote it for three levels of learner. */
export type LevelledArticle = Readonly<Record<'elementary' | 'intermediate' | 'advanced', string>>;

/** The OneStopEnglish corpus (Vajjala and Lučić, 2018). */
export function readLevelledArticles(): LevelledArticle[] {
  const versions = new Map<string, Record<string, string>>();
  for (const line of readFileSync(shared('data/text/onestopenglish.jsonl'), 'utf8').trim().split('\n')) {
    const { article, level, text } = JSON.parse(line);
    versions.set(article, { ...versions.get(article), [level]: text });
  }
  return Array.from(versions.values(), ({ ele, int, adv }) => ({
    elementary: ele,
    intermediate: int,
    advanced: adv,
  }));
}
