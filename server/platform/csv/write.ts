import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';

export type Cell = string | number | boolean | Date | null | undefined;

export const CSV_TYPE = 'text/csv; charset=utf-8';

/** Without it, Excel reads the file in the computer's own code page. */
const BYTE_ORDER_MARK = '\uFEFF';
const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;

/**
 * Where a spreadsheet could find a formula: at the start of a cell, and after a semicolon, tab or
 * line break, since one that expects another separator starts a cell there.
 */
const FORMULA = /(^|[;\t\r\n])(?=[^\S\t\r\n]*"*[=+\-@＝＋－＠])/g;

function cellOf(value: Cell): string {
  const text = value instanceof Date ? value.toISOString() : String(value ?? '');
  if (PLAIN_NUMBER.test(text)) return text;
  const inert = text.replace(FORMULA, "$1'");
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const lineOf = (cells: Cell[]): string => `${cells.map(cellOf).join(',')}\r\n`;

/** A whole file. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export const writeCsv = (rows: Cell[][]): string => BYTE_ORDER_MARK + rows.map(lineOf).join('');

/** The same, a page of rows at a time, for a file too large to hold. */
export function streamCsv(header: string[], pages: AsyncIterable<Cell[][]>): Readable {
  async function* chunks(): AsyncGenerator<string> {
    yield writeCsv([header]);
    for await (const rows of pages) yield rows.map(lineOf).join('');
  }
  return Readable.from(chunks(), { objectMode: false });
}

/** Has the browser save the answer as a file. */
export function saveAs(reply: FastifyReply, name: string): void {
  reply.header('content-disposition', `attachment; filename="${name.replace(/[^\w.-]/g, '_')}"`);
}
