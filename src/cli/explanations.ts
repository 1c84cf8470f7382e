import { Option } from 'commander';
import type { Fact } from '../graph/graph.ts';
import { DEFAULT_THRESHOLD } from '../inference/calibration.ts';
import type { FiredRule, SupportingFact } from '../inference/completion/explainer.ts';
import type { Rule } from '../rules/rule.ts';
import { numberIn } from './options.ts';

const LONGEST_QUOTE = 200;

export function thresholdOption(): Option {
  return new Option('--threshold <probability>', 'a fact is kept from this probability up')
    .argParser(numberIn(0, 1))
    .default(DEFAULT_THRESHOLD);
}

export const factText = ({ subject, relation, object }: Fact): string => `${subject}  ${relation}  ${object}`;

/** Rounded down, so that a pruned fact never looks as if it had reached the threshold. */
export const probabilityText = (probability: number): string =>
  (Math.floor(probability * 1000 + 1e-9) / 1000).toFixed(3);

/** `holds for 18 of 22 pairs` */
export function record({ support, bodySize, confidence, exact, given }: Rule & { given: boolean }): string {
  const [held, all] = [support, bodySize].map((count) => count?.toLocaleString('en'));
  const counts = `holds for ${exact ? '' : 'about '}${held} of ${all} ${bodySize === 1 ? 'pair' : 'pairs'}`;
  if (!given) return counts;
  return `given with confidence ${Number(confidence.toPrecision(3))}${support ? `; ${counts}` : ''}`;
}

function supportLines(fact: SupportingFact): string[] {
  const quotes = (fact.sources ?? []).map(({ sentence, file }) => {
    const text = sentence.length > LONGEST_QUOTE ? `${sentence.slice(0, LONGEST_QUOTE)}…` : sentence;
    return `    "${text}"${file ? ` (${file})` : ''}`;
  });
  return [`  ${factText(fact)}`, ...quotes];
}

/** Each rule with its record, and under it the facts that fired it. */
export function ruleLines(rules: readonly FiredRule[]): string[] {
  return rules.flatMap((rule) => [
    `${rule.rule}  [${record(rule)}${rule.mostlyPruned ? '; mostly pruned' : ''}]`,
    ...rule.facts.flatMap(supportLines),
  ]);
}
