import { CsvError, parse, type Info } from 'csv-parse/sync';
import { defineRefusals, type Refusal } from '#protocol/refusal.ts';

/** A column, by the headings that it may have, best first. Case and punctuation do not count. */
export interface ColumnRule {
  headings: string[];
  required?: boolean;
}

export interface TableRow<Key extends string> {
  /** In the file, from 1. */
  line: number;
  /** Trimmed. A column that the file lacks is empty. */
  cells: Record<Key, string>;
}

export interface TableFile<Key extends string> {
  rows: TableRow<Key>[];
  /** The lines of totals and of closing notes, which were left out. */
  skipped: number[];
}

const tableRefusals = defineRefusals({
  table_unreadable: [400, 'This file cannot be read: {{cause}}.'],
  table_line_unreadable: [400, 'Line {{line}} cannot be read: {{cause}}.'],
});

export const faultAt = (line: number, cause: string): Refusal =>
  tableRefusals.table_line_unreadable({ line, cause });
export const faultInFile = (cause: string): Refusal => tableRefusals.table_unreadable({ cause });

const SEPARATORS = [',', ';', '\t', '|'];
const HEADING_WITHIN_LINES = 50;
const MAX_CELL_LENGTH = 10_000;
const MAX_HEADING_LENGTH = 200;
const CSV_OPTIONS = {
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  record_delimiter: '\n',
};
const TOTAL = /^(grand |sub-?)?totals?:?$/i;

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (
    (first === 0x50 && second === 0x4b && bytes[2] === 3) ||
    (first === 0xd0 && second === 0xcf)
  ) {
    throw faultInFile('it is a workbook or an archive. Save the sheet as CSV');
  }
  if ((first === 0xff && second === 0xfe) || second === 0)
    return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0)
    return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** `="007"` and `'007` are how spreadsheets keep a number as text. */
const clean = (cell: string): string =>
  cell
    .replace(/[\u200B\uFEFF]/g, '')
    .trim()
    .replace(/^="(.*)"$/, '$1')
    .replace(/^'(?=[\d=+\-@])/, '');

const plain = (heading: string): string =>
  heading
    .slice(0, MAX_HEADING_LENGTH)
    .toLowerCase()
    .replace(/\(.*\)|[^\p{L}\p{N}]/gu, '');

function findHeadings(lines: string[], rules: ColumnRule[]) {
  const required = rules.filter((rule) => rule.required);
  let fewestMissing = required;
  for (const [index, text] of lines.slice(0, HEADING_WITHIN_LINES).entries()) {
    for (const delimiter of SEPARATORS) {
      const [cells = []] = parse(text, {
        ...CSV_OPTIONS,
        delimiter,
        skip_records_with_error: true,
      });
      const headings = cells.map((cell) => plain(clean(cell)));
      const missing = required.filter(
        (rule) => !rule.headings.some((one) => headings.includes(plain(one))),
      );
      if (missing.length === 0) return { index, delimiter, headings };
      if (missing.length < fewestMissing.length) fewestMissing = missing;
    }
  }
  const wanted = fewestMissing.map((rule) => `"${rule.headings[0]}"`).join(', ');
  throw faultInFile(`no row of headings has ${wanted}`);
}

function placeOf(rule: ColumnRule, headings: string[], line: number): number {
  const name = rule.headings.find((one) => headings.includes(plain(one)));
  if (name === undefined) return -1;
  const place = headings.indexOf(plain(name));
  if (place !== headings.lastIndexOf(plain(name)))
    throw faultAt(line, `two columns are headed "${name}"`);
  return place;
}

function recordsOf(
  text: string,
  delimiter: string,
  firstLine: number,
): { line: number; cells: string[] }[] {
  const records: { line: number; cells: string[] }[] = [];
  let line = firstLine;
  const on_record = (cells: string[], { lines }: Pick<Info, 'lines'>): null => {
    if (cells.some((cell) => cell.length > MAX_CELL_LENGTH))
      throw faultAt(line, `a cell is longer than ${MAX_CELL_LENGTH} characters`);
    records.push({ line, cells: cells.map(clean) });
    line = firstLine + lines;
    return null;
  };
  try {
    parse(text, { ...CSV_OPTIONS, delimiter, on_record });
  } catch (error) {
    throw error instanceof CsvError
      ? faultAt(line, 'a quotation mark is out of place, or never closed')
      : error;
  }
  return records.filter(({ cells }) => cells.some(Boolean));
}

/**
 * Reads a table as spreadsheets save one: in any common encoding, with commas, semicolons, tabs or
 * bars, and with titles, blank rows and totals around it. Where it would have to guess, it refuses.
 */
export function readTable<Key extends string>(
  bytes: Uint8Array,
  columns: Record<Key, ColumnRule>,
): TableFile<Key> {
  const text = decode(bytes).replace(/\x1A\s*$/, ''); // eslint-disable-line no-control-regex
  if (text.includes('\0')) throw faultInFile('it is not text. Save the sheet as CSV');
  if (!text.trim()) throw faultInFile('it is empty');
  const lines = text.split(/\r{0,3}\n|\r/);
  const rules = Object.entries<ColumnRule>(columns);
  const { index, delimiter, headings } = findHeadings(
    lines,
    rules.map(([, rule]) => rule),
  );
  const places = rules.map(([key, rule]) => [key, placeOf(rule, headings, index + 1)] as const);

  const records = recordsOf(lines.slice(index + 1).join('\n'), delimiter, index + 2).filter(
    ({ cells }) => cells.map(plain).join() !== headings.join(),
  );
  const isFilled = ({ cells }: { cells: string[] }): boolean => cells.filter(Boolean).length > 1;
  const lastFilled = rules.length > 1 ? records.findLastIndex(isFilled) : records.length;
  const isLeftOut = ({ cells }: { cells: string[] }, place: number): boolean =>
    (place > lastFilled && lastFilled >= 0) ||
    (TOTAL.test(cells.find(Boolean) ?? '') && place >= lastFilled);
  const data = records.filter((record, place) => !isLeftOut(record, place));

  // Empty cells at the end of every row are a habit. In only some, the row has slipped.
  const width = data.reduce((least, { cells }) => Math.min(least, cells.length), Infinity);
  const named = headings.findLastIndex(Boolean) + 1;
  const rows = data.map(({ line, cells }) => {
    if (
      cells.slice(headings.length).some(Boolean) ||
      cells.length > Math.max(width, headings.length)
    ) {
      throw faultAt(
        line,
        `it has ${cells.length} cells under ${named} headings. Put a value with "${delimiter}" in quotation marks`,
      );
    }
    const picked = places.map(([key, place]) => [key, cells[place] ?? '']);
    return { line, cells: Object.fromEntries(picked) as Record<Key, string> };
  });
  return { rows, skipped: records.filter(isLeftOut).map(({ line }) => line) };
}
