import { unpackArchive } from '../core/archive.ts';
import { UsageError } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';
import { Tagger } from '../language/tagger.ts';
import { listAt } from '../taxonomy/lists.ts';
import { NOT_FOUND } from '../taxonomy/string-index.ts';
import { type PackedSenses, type PackedTaxonomy, Taxonomy } from '../taxonomy/taxonomy.ts';
import { wordKey } from '../taxonomy/word-index.ts';
import { openWordNet } from '../taxonomy/wordnet.ts';
import { type Branch, massByBranch } from './branches.ts';
import { type ConceptDetails, detailsOf, type NounSense, nameOf, sensesOfWord } from './concepts.ts';
import { EntropySweep } from './entropy.ts';
import { Lexicon } from './lexicon.ts';
import { NounReader, type TextInput } from './noun-reader.ts';
import { checkOptions, DEFAULT_WINDOW, type DiversityOptions, type NounOptions } from './options.ts';
import {
  type Diversity,
  PASSAGE_UNITS,
  type PassageDiversity,
  type PassageUnit,
  TextScorer,
} from './scorer.ts';
import { SenseChooser } from './senses/sense-chooser.ts';
import { SENSES_FORMAT } from './senses/sense-model.ts';
import type { SenseTable } from './senses/sense-table.ts';
import { DiversityStream } from './stream.ts';
import { pointsOf, type TimelineColumns, type TimelinePoint, timelineOf } from './timeline.ts';

/** The bytes of `semlens/assets/<name>.bin`, or a function that gives them when they are first needed. */
type Asset = Uint8Array | ArrayBuffer | (() => Uint8Array);

/** The package's data files that an analyzer reads. */
export interface AnalyzerAssets {
  readonly wordnet: Asset;
  /** For running text; lemmas and tagged words do without. */
  readonly tagger?: Asset;
  /** For whatever names or explains a sense. */
  readonly glosses?: Asset;
  /** For `senses: 'context'`. */
  readonly senses?: Asset;
}

/** What sets one analyzer apart from another. It survives structured cloning, so that a worker can be given it. */
export interface AnalyzerSetup {
  /** In place of WordNet 3.0. */
  readonly taxonomy?: { readonly packed: PackedTaxonomy; readonly senses: PackedSenses };
  readonly senses?: 'first' | 'context' | SenseTable;
}

/** One occurrence of a common noun. The last three fields are null if the taxonomy does not know it. */
export interface Noun {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly lemma: string;
  /** The id of its sense, such as `02084071-n`. */
  readonly concept: string | null;
  readonly gloss: string | null;
  readonly poolSize: number | null;
}

/** All that a score depends on, beside the text. */
export interface Provenance extends Required<Omit<DiversityOptions, 'explain' | 'senses'>> {
  readonly version: string;
  readonly taxonomy: string;
  readonly taxonomyConcepts: number;
  /** Differs between two taxonomies that would score a text differently. */
  readonly taxonomyChecksum: string;
  readonly senses: 'first' | 'context';
  readonly fixedSenses: SenseTable;
}

function bytesOf(assets: AnalyzerAssets, name: keyof AnalyzerAssets): Uint8Array {
  const asset = assets?.[name];
  if (!asset)
    throw new UsageError(`this needs the asset "${name}": pass the bytes of semlens/assets/${name}.bin.`);
  if (typeof asset === 'function') return asset();
  return ArrayBuffer.isView(asset) ? asset : new Uint8Array(asset);
}

/** Measures how general or detailed texts are. It keeps no trace of one text that could change another's score. */
export class Analyzer {
  readonly setup: AnalyzerSetup;
  private readonly taxonomy: Taxonomy;
  private readonly lexicon: Lexicon;
  private readonly reader: NounReader;
  private readonly sweep: EntropySweep;

  constructor(assets: AnalyzerAssets, setup: AnalyzerSetup) {
    const { taxonomy: own, senses = 'first' } = setup;
    if (senses !== 'first' && senses !== 'context' && typeof senses !== 'object') {
      throw new UsageError(`senses must be "first", "context" or a table, not ${JSON.stringify(senses)}.`);
    }
    const wordnet = openWordNet(bytesOf(assets, 'wordnet'), () => bytesOf(assets, 'glosses'));
    this.setup = setup;
    this.taxonomy = own ? new Taxonomy(own.packed, () => own.senses) : wordnet.taxonomy;
    this.lexicon = new Lexicon(this.taxonomy, wordnet.inflection);
    const loadTagger = (): Tagger => new Tagger(bytesOf(assets, 'tagger'));
    const chooser = senses === 'context' ? this.senseChooser(assets) : undefined;
    this.reader = new NounReader(this.lexicon, loadTagger, typeof senses === 'object' ? senses : {}, chooser);
    this.sweep = new EntropySweep(this.taxonomy.packed);
  }

  /** How general or detailed the text is. */
  diversity(input: TextInput, options: DiversityOptions = {}): Diversity {
    const scorer = this.scorer(options);
    return scorer.result(scorer.tally(input));
  }

  /** The scores of each paragraph or sentence, as they are reached. */
  diversityBy(
    input: TextInput,
    unit: PassageUnit,
    options: DiversityOptions = {},
  ): Generator<PassageDiversity> {
    if (!Object.hasOwn(PASSAGE_UNITS, unit)) {
      throw new UsageError(`a text is scored by "paragraph" or "sentence", not by ${JSON.stringify(unit)}.`);
    }
    return this.scorer(options).passages(input, unit);
  }

  /** Each common noun of the text, in order. */
  nouns(input: TextInput, options: NounOptions = {}): Noun[] {
    return [...this.eachNoun(input, options)];
  }

  /** As `nouns`, without holding them all. */
  *eachNoun(input: TextInput, options: NounOptions = {}): Generator<Noun> {
    checkOptions(options);
    const { taxonomy, reader } = this;
    const labels = new Map<number, readonly [concept: string, gloss: string | null]>();
    const labelOf = (sense: number): readonly [string, string | null] => {
      const label = labels.get(sense) ?? [taxonomy.idOf(sense), taxonomy.glossOf(sense)];
      labels.set(sense, label);
      return label;
    };
    for (const { tokens, nouns } of reader.read(input, options)) {
      const whole = typeof input === 'string' ? input : input.text;
      yield* nouns.map((noun): Noun => {
        const start = tokens.starts[noun.first];
        const end = tokens.ends[noun.last];
        const [concept, gloss] = noun.pool ? labelOf(noun.pool.sense) : [null, null];
        const lemma = reader.lemmaOf(tokens, noun);
        return {
          start,
          end,
          text: whole.slice(start, end),
          lemma,
          concept,
          gloss,
          poolSize: noun.pool?.size ?? null,
        };
      });
    }
  }

  /** The scores after each counted noun. Empty for a text that `diversity` gives no score. */
  timeline(input: TextInput, options: DiversityOptions = {}): TimelinePoint[] {
    return [...pointsOf(this.timelineColumns(input, options))];
  }

  /** As `timeline`, with one array for each field: for a chart, or a very long text. */
  timelineColumns(input: TextInput, options: DiversityOptions = {}): TimelineColumns {
    const { scale } = this.scorer(options);
    return timelineOf(this.taxonomy, this.reader.read(input, options), scale);
  }

  /** A scorer to which a text is given piece by piece. */
  stream(options: DiversityOptions = {}): DiversityStream {
    return new DiversityStream(this.scorer(options));
  }

  /** Where in the taxonomy a text's mass lies, as a tree of the branches that hold a hundredth of it or more. */
  massByBranch(input: TextInput, options: NounOptions = {}): Branch {
    return massByBranch(this.taxonomy, this.scorer(options).tally(input).entries());
  }

  /** The senses of a noun or phrase in either number, the first sense first. None if it is unknown. */
  sensesOf(noun: string): NounSense[] {
    const word = this.lexicon.find(wordKey(noun));
    return word === NOT_FOUND ? [] : sensesOfWord(this.taxonomy, word);
  }

  /** The sense with this id, such as `02084071-n`, and its place in the taxonomy. */
  concept(id: string): ConceptDetails | undefined {
    const sense = this.taxonomy.findSense(id);
    return sense === NOT_FOUND ? undefined : detailsOf(this.taxonomy, sense);
  }

  /** What a noun is directly a kind of, in its first sense: `dog` gives `canine` and `domestic animal`. */
  hypernyms(noun: string): string[] {
    const { taxonomy } = this;
    const word = this.lexicon.find(wordKey(noun));
    if (word === NOT_FOUND) return [];
    const parents = listAt(taxonomy.senses.parents, taxonomy.pool(word).sense);
    return Array.from(parents, (parent) => nameOf(taxonomy, parent).name);
  }

  /** The lemma of an English noun. `plural` says how it is used, which settles words that WordNet lacks. */
  singular(noun: string, plural = true): string {
    return this.lexicon.inflection.singular(wordKey(noun), plural);
  }

  provenance(options: DiversityOptions = {}): Provenance {
    checkOptions(options);
    const { window = DEFAULT_WINDOW, lemmas = false, compounds = true, ignore = [] } = options;
    const { senses } = this.setup;
    return {
      version: VERSION,
      taxonomy: this.taxonomy.packed.name,
      taxonomyConcepts: this.taxonomy.packed.conceptCount,
      taxonomyChecksum: this.taxonomy.packed.checksum,
      senses: senses === 'context' ? 'context' : 'first',
      fixedSenses: { ...(typeof senses === 'object' && senses), ...options.senses },
      window,
      lemmas,
      compounds,
      ignore,
    };
  }

  private senseChooser(assets: AnalyzerAssets): SenseChooser {
    if (this.setup.taxonomy) {
      throw new UsageError(
        'senses are chosen from context only in WordNet 3.0. With another taxonomy, fix them in a table.',
      );
    }
    return new SenseChooser(unpackArchive(SENSES_FORMAT, bytesOf(assets, 'senses')), this.lexicon);
  }

  private scorer(options: DiversityOptions): TextScorer {
    checkOptions(options);
    const scale = {
      sweep: this.sweep,
      conceptCount: this.taxonomy.packed.conceptCount,
      window: options.window ?? DEFAULT_WINDOW,
      expectsEnglish: !options.lemmas && !this.setup.taxonomy,
    };
    return new TextScorer(this.taxonomy, this.reader, scale, options);
  }
}

/** An analyzer over the package's assets, which the caller has fetched or read. */
export function createAnalyzer(assets: AnalyzerAssets, setup: AnalyzerSetup = {}): Analyzer {
  return new Analyzer(assets, setup);
}
