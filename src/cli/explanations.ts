import { Option } from 'commander';
import type { Fact, Quote } from '../graph/graph.ts';
import { DEFAULT_THRESHOLD } from '../inference/calibration.ts';
import type { CheckedFact, Evidence, Explanation } from '../inference/completion/check.ts';
import type { FiredRule } from '../inference/completion/explainer.ts';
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
function record({ support, bodySize, confidence, exact, given }: Rule & { given: boolean }): string {
  const [held, all] = [support, bodySize].map((count) => count?.toLocaleString('en'));
  const counts = `holds for ${exact ? '' : 'about '}${held} of ${all} ${bodySize === 1 ? 'pair' : 'pairs'}`;
  if (!given) return counts;
  return `given with confidence ${Number(confidence.toPrecision(3))}${support ? `; ${counts}` : ''}`;
}

function quoteLines(sources: readonly Quote[] = []): string[] {
  return sources.map(({ sentence, file }) => {
    const text = sentence.length > LONGEST_QUOTE ? `${sentence.slice(0, LONGEST_QUOTE)}…` : sentence;
    return `"${text}"${file ? ` (${file})` : ''}`;
  });
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** Each rule with its record, and under it the facts that fired it. */
export function firedRuleLines(rules: readonly FiredRule[]): string[] {
  return rules.flatMap((rule) => [
    `${rule.rule}  [${record(rule)}${rule.mostlyPruned ? '; its new conclusions are mostly pruned' : ''}]`,
    ...indented(rule.facts.flatMap((fact) => [factText(fact), ...indented(quoteLines(fact.sources))])),
  ]);
}

const EVIDENCE: Readonly<Record<Evidence, string>> = {
  rules: 'rules',
  network: 'the subgraph network',
  bias: 'the bias (likeness to known answers)',
  embeddings: 'embeddings',
  structure: "the graph's structure (degrees, distances, popular answers)",
};

function scoreLines({ score, parts, decidedBy }: Explanation, isKept: boolean): string[] {
  if (score === null || !parts) return [];
  const { base, ...evidence } = parts;
  const terms = Object.entries(evidence)
    .filter(([, amount]) => amount !== 0)
    .map(([part, amount]) => ` ${amount < 0 ? '-' : '+'} ${Math.abs(amount).toFixed(2)} ${part}`);
  const undecided = isKept ? 'no one kind of evidence stands out' : 'too little speaks for it';
  const reason = decidedBy
    ? `strongest evidence ${isKept ? 'for' : 'against'} it: ${EVIDENCE[decidedBy]}`
    : undecided;
  return [`score ${score.toFixed(2)} = ${base.toFixed(2)} base${terms.join('')}`, reason];
}

/** Why a checked fact got its verdict, or why not another. */
export function explanationLines({ subject, relation, verdict, error, explanation }: CheckedFact): string[] {
  if (!explanation) return error ? [error] : [];
  const { rules, unmet, parts, decidedBy, sources } = explanation;
  const lines = [...quoteLines(sources), ...scoreLines(explanation, verdict === 'kept')];
  if (rules.length > 0) {
    const elsewhere = verdict === 'kept' && decidedBy !== 'rules';
    const heading = elsewhere
      ? 'these rules propose it, but its score comes mostly from elsewhere:'
      : 'proposed by:';
    return [...lines, verdict === 'known' ? 'also follows by:' : heading, ...indented(firedRuleLines(rules))];
  }
  if (verdict === 'known') return lines;
  const weakOnes =
    parts && parts.rules > 0 ? ' (the part of rules comes from paths too weak to propose a fact)' : '';
  const nearest = unmet.flatMap((rule) => [
    `${rule.rule}  [${record(rule)}]`,
    rule.reaches.length > 0
      ? `  leads from ${subject} to ${rule.reaches.join(', ')} instead`
      : `  does not fire for ${subject}`,
  ]);
  const none = unmet.length > 0 ? 'no rule concludes it' : `there is no rule for ${relation}`;
  return [...lines, none + weakOnes, ...indented(nearest)];
}
