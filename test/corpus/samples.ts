import { strToU8, zipSync } from 'fflate';
import { readDocuments } from '../../src/io/documents/read-documents.ts';
import { memorySource } from '../../src/io/source.ts';

/** The documents of some bytes, and the messages for those that were bad. */
export async function read(name: string, content: string | Uint8Array, options = {}) {
  const documents = [];
  const errors = [];
  const onError = (error) => errors.push(error.message);
  for await (const document of readDocuments(memorySource(name, content, options), { ...options, onError })) {
    documents.push(document);
  }
  return { documents, errors, texts: documents.map(({ text }) => text), ids: documents.map(({ id }) => id) };
}

/** A source that hands out its bytes a few at a time. */
export function trickle(format: string, content: string, size: number) {
  const bytes = Buffer.from(content);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  return { name: 'trickle', format, chunks };
}

export const jsonl = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

const zip = (members: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(members).map(([name, xml]) => [name, strToU8(xml)])));

export const docx = (body: string) =>
  zip({ 'word/document.xml': `<?xml version="1.0"?><w:document><w:body>${body}</w:body></w:document>` });

export function xlsx(sheets: Record<string, (string | number)[][]>) {
  const names = Object.keys(sheets);
  const cell = (value, column, row) => {
    const place = `r="${'ABCDEF'[column]}${row + 1}"`;
    return typeof value === 'number'
      ? `<c ${place}><v>${value}</v></c>`
      : `<c ${place} t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const sheet = (rows) =>
    `<worksheet><sheetData>${rows
      .map(
        (cells, row) =>
          `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join('')}</row>`,
      )
      .join('')}</sheetData></worksheet>`;
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet';
  const each = (xml) => names.map(xml).join('');
  return zip({
    'xl/workbook.xml': `<workbook><sheets>${each((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, at) => `<Relationship Id="r${at}" Type="${type}" Target="worksheets/${at}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/worksheets/${at}.xml`, sheet(sheets[name])])),
  });
}

/** One page, with a line of text every 14 points; an empty string leaves a gap. */
export function pdf(lines: string[]) {
  const content = `BT /F 12 Tf 14 TL 72 720 Td ${lines.map((line) => `(${line}) Tj T*`).join(' ')} ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>',
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return `%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`;
}
