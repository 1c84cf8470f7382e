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

/** A cell is text, a number, or `[number, format]`. `afterCells` is XML for the end of each sheet. */
export function xlsx(sheets: Record<string, (string | number | [number, string])[][]>, afterCells = '') {
  const names = Object.keys(sheets);
  const strings = [];
  const formats = ['General'];
  const cell = (value, column, row) => {
    const place = `r="${'ABCDEF'[column]}${row + 1}"`;
    if (typeof value === 'string') return `<c ${place} t="s"><v>${strings.push(value) - 1}</v></c>`;
    const [number, format = 'General'] = [value].flat();
    return `<c ${place} s="${formats.push(format) - 1}"><v>${number}</v></c>`;
  };
  const each = (items, xml) => items.map(xml).join('');
  const row = (cells, at) =>
    `<row r="${at + 1}">${each(cells, (value, column) => cell(value, column, at))}</row>`;
  const sheet = (rows) => `<worksheet><sheetData>${each(rows, row)}</sheetData>${afterCells}</worksheet>`;
  const link = (id, type) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${id}.xml"/>`;
  return zip({
    'xl/workbook.xml': `<workbook><sheets>${each(names, (name) => `<sheet name="${name}" r:id="${name}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(names, (name) => link(name, 'worksheet'))}${link('strings', 'sharedStrings')}${link('styles', 'styles')}</Relationships>`,
    ...Object.fromEntries(names.map((name) => [`xl/${name}.xml`, sheet(sheets[name])])),
    'xl/strings.xml': `<sst>${each(strings, (text) => `<si><t>${text}</t></si>`)}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${each(formats, (code, id) => `<numFmt numFmtId="${164 + id}" formatCode='${code}'/>`)}</numFmts>
      <cellXfs>${each(formats, (_, id) => `<xf numFmtId="${164 + id}"/>`)}</cellXfs></styleSheet>`,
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
