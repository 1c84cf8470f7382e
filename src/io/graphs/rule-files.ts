import { InputError, type Place, UsageError } from '../../core/errors.ts';
import { formatRule, RULE_SYNTAXES, type RuleSyntax } from '../../rules/format.ts';
import { requireRules } from '../../rules/given.ts';
import { hasArrow, parseRule } from '../../rules/parse.ts';
import type { Rule } from '../../rules/rule.ts';
import { columnKey } from '../column-key.ts';
import { writeOutput } from '../output.ts';
import { inBatches } from '../rows.ts';
import { memorySource, sourceOf } from '../source.ts';
import { hasColumn, readTable, TITLE_LINES } from '../table.ts';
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

/** A table's header has a cell that is just `rule`. */
const TABLE_HEADER = /(?:^|[,;\t])[ "]*rule[ "]*(?:[,;\t]|$)/i;

function reportedRule(row: unknown, place: Place): Entry {
  const { rule, confidence } = Object(row);
  if (typeof rule !== 'string' || rule.trim() === '')
    throw new InputError('expected a record with a rule and its confidence.', place);
  if (!/^[\d.,\s]*(?:e-\d+|%)?\s*$/i.test(confidence ?? ''))
    throw new InputError(`the confidence ${JSON.stringify(confidence)} is not a number from 0 to 1.`, place);
  return { text: `${confidence ?? ''} ${rule}`, line: place.line };
}

async function tableEntries(content: string, file: string): Promise<Entry[]> {
  const rows = await readTable(memorySource(file, content), { quotedTabs: true, column: 'rule' });
  const header = rows.findIndex(({ cells }) => hasColumn(cells, 'rule'));
  const keys = rows[header]?.cells.map(columnKey) ?? [];
  return rows.slice(header + 1).map(({ cells, line }) => {
    const rule = withoutFormulaGuard(cells[keys.indexOf('rule')] ?? '');
    return reportedRule({ rule, confidence: cells[keys.indexOf('confidence')] }, { file, line });
  });
}

/** The output of `semlens rules` in any of its formats, or a rule on each line. */
async function entriesOf(content: string, file: string): Promise<Entry[]> {
  if (/^\s*\[/.test(content))
    return [parseJson(content, { file })].flat().map((row) => reportedRule(row, { file }));
  const isLog = AMIE_HEADER.test(content);
  const lines = content.split(/\r\n?|\n/);
  const isHeader = (line: string): boolean =>
    TABLE_HEADER.test(line) && !COMMENT.test(line) && !hasArrow(line);
  if (!isLog && lines.slice(0, TITLE_LINES + 1).some(isHeader)) return tableEntries(content, file);
  return lines.flatMap((text, index) => {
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
