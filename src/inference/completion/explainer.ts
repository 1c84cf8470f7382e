import type { Fact, Graph, Quote } from '../../graph/graph.ts';
import { Conclusions } from '../../rules/conclusions.ts';
import { ruleDescriber } from '../../rules/describe.ts';
import { groundBody, type Triple } from '../../rules/ground.ts';
import { proposingRules } from '../../rules/propose.ts';
import type { Rule } from '../../rules/rule.ts';
import { bodyOf, GIVEN, type RuleSet, strength } from '../../rules/rule-set.ts';

export interface SupportingFact extends Fact {
  /** The sentences that state it, if it was extracted from text. */
  readonly sources?: readonly Quote[];
}

/** A rule that concludes a fact, with the facts that satisfy its body. */
export interface FiredRule extends Rule {
  /** Whether the user gave the rule and its confidence. */
  readonly given: boolean;
  /** One for each atom of the body. */
  readonly facts: readonly SupportingFact[];
  /** Whether most of a sample of the rule's new conclusions fall below the threshold. */
  readonly mostlyPruned: boolean;
}

/** A rule for the same relation that does not reach the fact. */
export interface UnmetRule extends Rule {
  readonly given: boolean;
  /** Some of the objects that it does reach from the same subject. */
  readonly reaches: readonly string[];
}

/** Rules, with the graph that they were counted on. */
export interface CountedRules {
  readonly rules: RuleSet;
  readonly graph: Graph;
}

/** Whether a fact reaches the threshold, or undefined if it was not judged. */
type Verdicts = (fact: Triple) => boolean | undefined;

const MOST_FIRED = 3;
const MOST_UNMET = 2;
const MOST_REACHED = 3;
const MOST_SOURCES = 3;
const SAMPLE_OF_CONCLUSIONS = 12;
/** How far down a relation's rules to look for more, once there is one to show. */
const FURTHER_RULES = 100;

/** Finds the rules behind a fact, and the facts behind those. */
export class Explainer {
  private readonly graph: Graph;
  private readonly set: RuleSet;
  private readonly isKept: Verdicts;
  private readonly byHead: number[][];
  /** [rules]: each one's place among those of its head. */
  private readonly places: Int32Array;
  private readonly describe: (rule: number) => Rule;
  private readonly conclusions: Conclusions;
  private readonly reviewed = new Map<number, Omit<FiredRule, 'facts'>>();

  /** `graph` numbers its relations as `counted.graph` does. */
  constructor(graph: Graph, counted: CountedRules, isKept: Verdicts) {
    this.graph = graph;
    this.set = counted.rules;
    this.isKept = isKept;
    this.byHead = proposingRules(this.set, graph.relations.size);
    this.places = new Int32Array(this.set.heads.length);
    for (const rules of this.byHead) for (const [place, rule] of rules.entries()) this.places[rule] = place;
    this.describe = ruleDescriber(this.set, counted.graph);
    this.conclusions = new Conclusions(graph.adjacency);
  }

  /** The strongest rules that conclude a fact, down to half the strength of the first. Name the `strongest` if it is known. */
  fired([subject, relation, object]: Triple, strongest?: number): FiredRule[] {
    const rules = this.byHead[relation];
    const fired: FiredRule[] = [];
    let end = rules.length;
    let weakest = 0;
    for (let place = strongest === undefined ? 0 : this.places[strongest]; place < end; place++) {
      if (strength(this.set, rules[place]) < weakest) break;
      const triples = groundBody(this.graph.adjacency, bodyOf(this.set, rules[place]), subject, object);
      if (!triples) continue;
      fired.push({ ...this.review(rules[place]), facts: triples.map((triple) => this.supporting(triple)) });
      weakest ||= strength(this.set, rules[place]) / 2;
      end = fired.length === MOST_FIRED ? 0 : Math.min(end, place + FURTHER_RULES);
    }
    return fired;
  }

  /** For a fact that no rule concludes: strong rules that lead elsewhere from its subject, or else the strongest. */
  unmet([subject, relation]: Triple): UnmetRule[] {
    const rules = this.byHead[relation].slice(0, FURTHER_RULES);
    const elsewhere: UnmetRule[] = [];
    for (const rule of rules) {
      const objects = this.conclusions.from(subject, bodyOf(this.set, rule)).subarray(0, MOST_REACHED);
      const reaches = Array.from(objects, (object) => this.graph.entities.name(object));
      if (reaches.length > 0 && elsewhere.push({ ...this.named(rule), reaches }) === MOST_UNMET) break;
    }
    if (elsewhere.length > 0) return elsewhere;
    return rules.slice(0, MOST_UNMET).map((rule) => ({ ...this.named(rule), reaches: [] }));
  }

  private named(rule: number): Rule & { given: boolean } {
    return { ...this.describe(rule), given: (this.set.flags[rule] & GIVEN) !== 0 };
  }

  private review(rule: number): Omit<FiredRule, 'facts'> {
    let review = this.reviewed.get(rule);
    if (!review) {
      review = { ...this.named(rule), mostlyPruned: this.isMostlyPruned(rule) };
      this.reviewed.set(rule, review);
    }
    return review;
  }

  /** A verdict may cost as much as a query, so the sample is judged only until its majority is certain. */
  private isMostlyPruned(rule: number): boolean {
    const sample = this.conclusions.sample(
      this.set.heads[rule],
      bodyOf(this.set, rule),
      SAMPLE_OF_CONCLUSIONS,
    );
    /** Of the pruned over the kept. */
    let lead = 0;
    for (let left = sample.length; left >= lead && left > -lead && left > 0; ) {
      const isKept = this.isKept(sample[--left]);
      if (isKept !== undefined) lead += isKept ? -1 : 1;
    }
    return lead > 0;
  }

  private supporting(triple: Triple): SupportingFact {
    const fact = this.graph.fact(...triple);
    const sources = this.graph.quotesOf(fact).slice(0, MOST_SOURCES);
    return sources.length > 0 ? { ...fact, sources } : fact;
  }
}
