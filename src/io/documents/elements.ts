import { Parser } from 'htmlparser2';
import { limitNesting } from '../../core/limits.ts';

export type Attributes = Record<string, string>;

/** Names come without their prefix. `path` holds those of the open elements, the innermost last. */
export interface ElementVisitor {
  open?(name: string, attributes: Attributes, path: readonly string[]): void;
  text?(text: string, path: readonly string[]): void;
  close?(name: string, path: readonly string[]): void;
}

/** Walks HTML, or the XML in an Office file. Entities that the markup declares for itself are not expanded. */
export function walkElements(
  markup: string,
  syntax: 'html' | 'xml',
  file: string,
  visitor: ElementVisitor,
): void {
  const path: string[] = [];
  const place = { file };
  new Parser(
    {
      onopentag(tag, attributes) {
        const name = tag.slice(tag.indexOf(':') + 1);
        limitNesting(path.push(name), place);
        visitor.open?.(name, attributes, path);
      },
      ontext: (text) => visitor.text?.(text, path),
      onclosetag() {
        visitor.close?.(path.at(-1) ?? '', path);
        path.pop();
      },
    },
    { xmlMode: syntax === 'xml', recognizeSelfClosing: true },
  ).end(markup);
}
