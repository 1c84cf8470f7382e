import { pipeline } from 'node:stream/promises';
import type { Quad } from 'n3';
import { RdfXmlParser } from 'rdfxml-streaming-parser';
import { InputError, LimitError } from '../../core/errors.ts';
import { limitNesting } from '../../core/limits.ts';
import { xmlError } from './xml.ts';

/** Entities stand for namespaces, and so make a file a few times longer at most. */
const ENTITY_GROWTH = 10;

function limitEntities(text: string, file: string): void {
  const declarations = text.matchAll(/<!ENTITY\s+(\S+)\s+["']([^"']*)/g);
  const longest = new Map<string, number>();
  for (const [, name, { length }] of declarations)
    longest.set(name, Math.max(length, longest.get(name) ?? 0));
  let added = 0;
  for (const [, name] of text.matchAll(/&([^\s&;]+);/g)) added += longest.get(name) ?? 0;
  if (added > ENTITY_GROWTH * text.length) {
    throw new LimitError(`its entities expand to more than the limit of ${ENTITY_GROWTH} times its length.`, {
      file,
    });
  }
}

export async function parseRdfXml(text: string, file: string, take: (quad: Quad) => void): Promise<void> {
  limitEntities(text, file);
  let depth = 0;
  class Parser extends RdfXmlParser {
    protected override onTag(...tag: Parameters<RdfXmlParser['onTag']>): void {
      limitNesting(++depth, { file });
      super.onTag(...tag);
    }

    protected override onCloseTag(): void {
      depth--;
      super.onCloseTag();
    }
  }
  const parser = new Parser({ baseIRI: 'urn:semlens:/', trackPosition: true, validateUri: false });
  try {
    await pipeline([text], parser.on('data', take));
  } catch (error) {
    if (error instanceof InputError) throw error;
    const [, line, reason] =
      /^(?:(?:Line )?(\d+)(?: column |:)\d+: )?(.*)/.exec((error as Error).message) ?? [];
    throw xmlError(reason, { file, line: line ? Number(line) : undefined });
  }
  if (depth > 0) throw xmlError('the file ends inside an element', { file });
}
