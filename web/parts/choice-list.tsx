import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { stepFrom } from './stepping.ts';
import { useSize } from './use-size.ts';

interface ChoiceListProps<Item> {
  readonly label: string;
  readonly items: readonly Item[];
  readonly rowHeight: number;
  readonly chosen?: Item;
  readonly children: (item: Item) => ComponentChildren;
  onChoose(item: Item): void;
}

const SPARE_ROWS = 6;

/** A list box of any length: only the rows in sight are in the page. */
export function ChoiceList<Item>(props: ChoiceListProps<Item>): JSX.Element {
  const { label, items, rowHeight, chosen, children, onChoose } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [frame, { height }] = useSize();
  const [scrollTop, setScrollTop] = useState(0);
  const chosenIndex = chosen === undefined ? -1 : items.indexOf(chosen);
  const first = Math.max(0, Math.floor(scrollTop / rowHeight) - SPARE_ROWS);
  const page = Math.ceil(height / rowHeight);

  useLayoutEffect(() => {
    const list = scroller.current;
    if (!list) return;
    const top = Math.max(0, chosenIndex) * rowHeight;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + rowHeight - list.clientHeight));
  }, [items, chosenIndex, rowHeight]);

  const step = (event: KeyboardEvent): void => {
    const target = stepFrom(chosenIndex, event.key, items.length, page - 1);
    if (target === undefined) return;
    event.preventDefault();
    onChoose(items[target]);
  };
  const pick = ({ target }: MouseEvent): void => {
    const position = (target as Element).closest('[role=option]')?.ariaPosInSet;
    if (position) onChoose(items[Number(position) - 1]);
  };

  return (
    <div class="choice-frame" ref={frame}>
      <div
        ref={scroller}
        class="choice-list"
        role="listbox"
        aria-label={label}
        aria-activedescendant={chosenIndex < 0 ? undefined : `${id}-${chosenIndex}`}
        tabIndex={0}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
        onKeyDown={step}
        onClick={pick}
      >
        <div style={{ height: `${items.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` }}>
          {items.slice(first, first + page + 2 * SPARE_ROWS).map((item, offset) => (
            <div
              key={first + offset}
              id={`${id}-${first + offset}`}
              role="option"
              tabIndex={-1}
              aria-selected={item === chosen}
              aria-posinset={first + offset + 1}
              aria-setsize={items.length}
              style={{ height: `${rowHeight}px` }}
              onFocus={() => scroller.current?.focus()}
            >
              {children(item)}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
