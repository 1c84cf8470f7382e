import { InputError, type Place, UsageError } from '../../core/errors.ts';
import { formatRule, RULE_SYNTAXES, type RuleSyntax } from '../../rules/format.ts';
import { requireRules } from '../../rules/given.ts';
import { hasArrow, parseRule } from '../../rules/parse.ts';
import type { Rule } from '../../rules/rule.ts';
import { writeOutput } from '../output.ts';
import { inBatches } from '../rows.ts';
import { memorySource, sourceOf } from '../source.ts';
import { columnKey, readTable } from '../table.ts';
import { readText } from '../text.ts';
import { withoutFormulaGuard } from './escapes.ts';
import { parseJson } from './read-json.ts';
import type { GraphInput } from './read-records.ts';

export interface RuleFileOptions {
  readonly encoding?: string;
  /** Told of each rule whose shape is not applied, such as one that names an entity. */
  readonly onSkip?: (reason: string, place: Place) => void;
}

/** A rule's text, with its confidence in front if a report gave that apart. */
interface Entry {
  readonly text: string;
  readonly line?: number;
}

const COMMENT = /^\s*(?:[#%]|\/\/|```\w*\s*$|$)/;
/** What AMIE prints above its rules, among lines of log. */
const AMIE_HEADER = /^Rule\tHead Coverage/m;

function reportedRule(row: unknown, place: Place): Entry {
  const { rule, confidence = '' } = Object(row);
  if (typeof rule !== 'string')
    throw new InputError('expected a record with the keys rule and confidence.', place);
  return { text: `${confidence} ${rule}`, line: place.line };
}

/** The output of `semlens rules` in any of its formats, or a rule on each line. */
async function entriesOf(content: string, file: string): Promise<Entry[]> {
  if (/^\s*\[/.test(content))
    return [parseJson(content, { file })].flat().map((row) => reportedRule(row, { file }));
  if (/^"?rule"?[,;\t](?!Head Coverage)/i.test(content)) {
    const [header, ...rows] = await readTable(memorySource(file, content), { quotedTabs: true });
    const column = header.cells.map(columnKey).indexOf('confidence');
    return rows.map(({ cells, line }) =>
      reportedRule({ rule: withoutFormulaGuard(cells[0]), confidence: cells[column] }, { file, line }),
    );
  }
  const isLog = AMIE_HEADER.test(content);
  return content.split(/\r\n?|\n/).flatMap((text, index) => {
    const place = { file, line: index + 1 };
    if (COMMENT.test(text) || (isLog && !hasArrow(text))) return [];
    if (/^\s*\{"/.test(text)) return reportedRule(parseJson(text, place), place);
    return { text, line: place.line };
  });
}

/** Reads rules written by hand, by AMIE, by AnyBURL or by `semlens rules`. */
export async function readRules(input: GraphInput, options: RuleFileOptions = {}): Promise<Rule[]> {
  const source = sourceOf('the rules', input, { encoding: options.encoding });
  const rules: Rule[] = [];
  let firstSkip: InputError | undefined;
  for (const { text, line } of await entriesOf(await readText(source), source.name)) {
    const place = { file: source.name, line };
    try {
      const parsed = parseRule(text);
      if ('skipped' in parsed) {
        firstSkip ??= new InputError(
          `no rule in the file can be applied. This one cannot because ${parsed.skipped}.`,
          place,
        );
        options.onSkip?.(parsed.skipped, place);
      } else rules.push(parsed);
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.reason, place) : error;
    }
  }
  if (rules.length === 0)
    throw firstSkip ?? new InputError('there are no rules in it.', { file: source.name });
  return rules;
}

export function* ruleLines(rules: Iterable<Rule>, syntax: RuleSyntax): Generator<string> {
  for (const batch of inBatches(rules)) yield batch.map((rule) => `${formatRule(rule, syntax)}\n`).join('');
}

/** Writes a rule file, whole or not at all, as AnyBURL or AMIE does. */
export async function writeRules(
  rules: Iterable<Rule>,
  path: string,
  syntax: RuleSyntax = 'anyburl',
): Promise<void> {
  if (!RULE_SYNTAXES.includes(syntax))
    throw new UsageError(`the syntax must be ${RULE_SYNTAXES.join(' or ')}.`);
  await writeOutput(path, ruleLines(requireRules(rules), syntax));
}
