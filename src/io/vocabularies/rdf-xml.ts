import { pipeline } from 'node:stream/promises';
import type { Quad } from 'n3';
import { RdfXmlParser } from 'rdfxml-streaming-parser';
import { InputError } from '../../core/errors.ts';
import { limitNesting } from '../../core/limits.ts';
import { xmlError } from './xml.ts';

export async function parseRdfXml(text: string, file: string, take: (quad: Quad) => void): Promise<void> {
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
