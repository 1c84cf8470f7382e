import { RangeSetBuilder, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import { type Reading, shadeClass } from './reading.ts';

/** Marks that the page replaces from time to time, and that follow the user's edits in between. */
function layer(): {
  field: StateField<DecorationSet>;
  set(marks: DecorationSet): StateEffect<DecorationSet>;
} {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.find((effect) => effect.is(replace))?.value ?? marks.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return { field, set: (marks) => replace.of(marks) };
}

const shades = layer();
const outline = layer();

export const shading = [shades.field, outline.field];

export function shadeNouns({ marks, kinds }: Reading): StateEffect<DecorationSet> {
  const looks = kinds.map(({ concept, poolSize }) =>
    Decoration.mark({ class: `noun ${concept === null ? 'uncounted' : shadeClass(poolSize)}` }),
  );
  const builder = new RangeSetBuilder<Decoration>();
  for (const [mark, start] of marks.starts.entries())
    builder.add(start, marks.ends[mark], looks[marks.kinds[mark]]);
  return shades.set(builder.finish());
}

export function outlineNoun({ marks }: Reading, mark: number): StateEffect<DecorationSet> {
  const look = Decoration.mark({ class: 'chosen-noun' });
  return outline.set(
    mark < 0 ? Decoration.none : Decoration.set(look.range(marks.starts[mark], marks.ends[mark])),
  );
}
