import type { SenseDescription } from '../../taxonomy/description.ts';

/** A term as far as the file has described it. Without a label it is only the far end of a link. */
export interface Term {
  label?: string;
  gloss?: string;
  obsolete?: boolean;
  line?: number;
  readonly synonyms: string[];
  readonly parents: string[];
}

const inUse = (term: Term): boolean => Boolean(term.label) && !term.obsolete;

/** Gathers terms whose parts may stand anywhere in a file. */
export class Terms {
  private readonly byId = new Map<string, Term>();
  /** In the order of their labels in the file, which settles who owns a shared word. */
  private readonly labelled = new Set<string>();

  get(id: string): Term {
    const term = this.byId.get(id) ?? { synonyms: [], parents: [] };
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

  /** The terms in use. One that hung below an obsolete term hangs below that term's parents. */
  describe(): SenseDescription[] {
    return [...this.labelled].flatMap((id) => {
      const term = this.get(id);
      if (!inUse(term)) return [];
      const parents = new Set(term.parents);
      for (const parent of parents) {
        const above = this.get(parent);
        if (!inUse(above)) for (const next of above.parents) parents.add(next);
      }
      const forms = [term.label as string, ...term.synonyms];
      return { id, forms, gloss: term.gloss, parents: [...parents], line: term.line };
    });
  }
}
