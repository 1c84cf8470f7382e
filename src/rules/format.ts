import { type Atom, type Rule, spelled } from './rule.ts';

export const RULE_SYNTAXES = ['amie', 'anyburl'] as const;
export type RuleSyntax = (typeof RULE_SYNTAXES)[number];

/** AMIE's head runs from ?a to ?b; the variables between become ?e, ?f, … */
function amieVariable(variable: string): string {
  return `?${'abefghijklmn'['XYABCDEFGHIJ'.indexOf(variable)]}`;
}

function amieAtom({ relation, from, to }: Atom): string {
  const name = /^<[^\s<>]+>$/.test(relation) ? relation : spelled(relation);
  return `${amieVariable(from)}  ${name}  ${amieVariable(to)}`;
}

/** Rule, head coverage, confidence, PCA confidence, support, body size, PCA body size, functional variable. */
function amieLine(rule: Rule): string {
  const { head, body, support, pcaConfidence } = rule;
  const text = `${body.map(amieAtom).join('  ')}   => ${amieAtom({ relation: head, from: 'X', to: 'Y' })}`;
  const pcaBodySize = support !== null && pcaConfidence ? Math.round(support / pcaConfidence) : null;
  const ratios = [rule.headCoverage, rule.confidence, pcaConfidence].map((ratio) => (ratio ?? -1).toFixed(6));
  const counts = [support, rule.bodySize, pcaBodySize].map((count) => count ?? -1);
  return [text, ...ratios, ...counts, rule.pcaSide === 'Y' ? -2 : -1].join('\t');
}

function anyBurlLine({ bodySize, support, confidence, rule }: Rule): string {
  return [bodySize ?? 0, support ?? 0, confidence, rule].join('\t');
}

/** One line of a rule file, as AMIE or AnyBURL writes it. */
export function formatRule(rule: Rule, syntax: RuleSyntax): string {
  return syntax === 'amie' ? amieLine(rule) : anyBurlLine(rule);
}
