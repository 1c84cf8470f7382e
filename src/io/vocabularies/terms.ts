import { LimitError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import type { SenseDescription } from '../../taxonomy/description.ts';

/** A term as far as the file has described it. Without a label it is only the far end of a link. */
interface Term {
  label?: string;
  gloss?: string;
  obsolete?: boolean;
  line?: number;
  readonly synonyms: string[];
  readonly parents: string[];
}

const inUse = (term: Term): boolean => Boolean(term.label) && !term.obsolete;

export function limitTerms(count: number, file: string): void {
  if (count <= LIMITS.taxonomyTerms) return;
  const most = LIMITS.taxonomyTerms.toLocaleString('en');
  throw new LimitError(`it has more than the limit of ${most} terms. Use a branch of it.`, { file });
}

/** Gathers terms whose parts may stand anywhere in a file. */
export class Terms {
  private readonly file: string;
  private readonly byId = new Map<string, Term>();
  /** In the order of their labels in the file, which settles who owns a shared word. */
  private readonly labelled = new Set<string>();

  constructor(file: string) {
    this.file = file;
  }

  get(id: string): Term {
    let term = this.byId.get(id);
    if (term) return term;
    limitTerms(this.byId.size + 1, this.file);
    term = { synonyms: [], parents: [] };
    this.byId.set(id, term);
    return term;
  }

  /** The first label stays the preferred one. */
  label(id: string, label: string, line?: number): void {
    const term = this.get(id);
    term.label ??= label;
    term.line ??= line;
    this.labelled.add(id);
  }

  /** The terms in use. */
  describe(): SenseDescription[] {
    return [...this.labelled].flatMap((id) => {
      const term = this.get(id);
      if (!inUse(term)) return [];
      const forms = [term.label as string].concat(term.synonyms);
      return { id, forms, gloss: term.gloss, parents: this.parentsInUse(term), line: term.line };
    });
  }

  /** A term that hung below an obsolete one hangs below that one's parents. */
  private parentsInUse({ parents, line }: Term): string[] {
    const found: string[] = [];
    const reached = new Set(parents);
    let passedOver = 0;
    for (const id of reached) {
      const above = this.get(id);
      if (inUse(above)) found.push(id);
      else if (above.parents.length > 0 && ++passedOver > LIMITS.nesting) {
        throw new LimitError(`more than the limit of ${LIMITS.nesting} obsolete terms lie above this one.`, {
          file: this.file,
          line,
        });
      } else for (const next of above.parents) reached.add(next);
    }
    // A copy drops the spare room of an array that has grown, which for a large vocabulary is much of its memory.
    return found.slice();
  }
}
