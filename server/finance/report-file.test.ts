import { expect, test } from 'vitest';
import { writeCsv } from '#server/platform/csv/write.ts';
import { readReport } from './report-file.ts';

const HEAD = 'Transaction ID,Date,Type,Amount';
const PLAIN = `${HEAD}\n0101,2027-01-02,Sale,1250.00\n0102,2027-01-13,Refund,-10.99\n`;
const bytesOf = (file) => (typeof file === 'string' ? Buffer.from(file) : file);
const read = (file, order) =>
  readReport(bytesOf(file), order).lines.map(({ line, order_id, ...rest }) => rest);

test.each([
  ['plain', PLAIN],
  ['a byte-order mark and CRLF', `\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`],
  ['UTF-16 with tabs', Buffer.from(`\uFEFF${PLAIN.replaceAll(',', '\t')}`, 'utf16le')],
  ['a title in Windows-1252', Buffer.from(`Übersicht, "Januar\n\n${PLAIN}`, 'latin1')],
  [
    'blank rows, a total and a note',
    `${PLAIN.replace('\n', '\n,,,\n\n')}Total,,,1239.01\nMade today\n`,
  ],
  [
    'semicolons and decimal commas',
    'sep=;\nTransaction ID;Date;Type;Amount\n0101;02.01.2027;sale;1.250,00\n0102;13.01.2027;REFUND;-10,99',
  ],
  [
    'American habits',
    `${HEAD}\n="0101",1/2/27 4:05 PM,Sale,"$1,250"\n'0102,1/13/27 0:00,Refund,($10.99)`,
  ],
  [
    'other columns in another order',
    'AMOUNT (USD),note,trans_id,type,date\n1250,"two\nlines",0101,O,"Jan 2, 2027"\n10.990000000000002,,0102,C,46400',
  ],
])('a report is read the same with %s', (_, file) => {
  expect(read(file)).toEqual([
    { reference: '0101', day: '2027-01-02', kind: 'sale', cents: 125_000 },
    { reference: '0102', day: '2027-01-13', kind: 'refund', cents: 1099 },
  ]);
});

test.each([
  [
    `Title\n\n${HEAD}\n1,2027-01-02,Sale,"1,234"`,
    /^Line 4 .*"1,234" could be for thousands or for decimals/,
  ],
  [`${HEAD}\n1,01/02/2027,Sale,5.99`, /^Line 2 .*2027-02-01 or 2027-01-02/],
  [`${HEAD}\n1,13/01/2027,Sale,5.99\n2,01/13/2027,Sale,5.99`, /^Line 3 .*with the day first/],
  [`${HEAD}\n1,2027-02-30,Sale,5.99`, /^Line 2 .*not a date/],
  [`${HEAD}\n1,2027-01-02,Sale,10,99`, /^Line 2 .*5 cells under 4 headings/],
  [`${HEAD}\n1.12E+17,2027-01-02,Sale,5.99`, /^Line 2 .*rounded the id/],
  [`${HEAD}\n1,2027-01-02,Sale,€5.99`, /^Line 2 .*not an amount in dollars/],
  [`${HEAD}\n1,2027-01-02,,-5.99`, /^Line 2 .*negative amount needs the type/],
  [`${HEAD}\n1,2027-01-02,Fee,5.99`, /^Line 2 .*the type "Fee"/],
  [`${HEAD}\n"a\nb",2027-01-02,Sale,5.99\n\n2,2027-01-02,"Sale,5.99\n`, /^Line 5 .*quotation mark/],
  [`${HEAD},Amount\n1,2027-01-02,Sale,5.99,6.99`, /^Line 1 .*two columns are headed "amount"/],
  ['Transaction ID,Date\n1,2027-01-02', /no row of headings has "amount"\./],
  ['PK\x03\x04', /Save the sheet as CSV/],
  ['', /empty/],
])('%j is refused with its line and cause', (file, message) => {
  expect(() => read(file)).toThrow(message);
});

test('the person can say which part of a date comes first', () => {
  const file = `${HEAD}\n1,01/02/2027,Sale,5.99`;
  expect(['day_first', 'month_first'].map((order) => read(file, order)[0].day)).toEqual([
    '2027-02-01',
    '2027-01-02',
  ]);
});

test('written text cannot start a formula, whatever separator a spreadsheet expects', () => {
  const cells = ['=1+1', ' +1', '-2+3', '@A1', '\t=1', 'a;=1', 'a\n-1', -5, '-5.25', 'a-b'];
  expect(writeCsv([cells])).toBe(
    `\uFEFF'=1+1,' +1,'-2+3,'@A1,"\t'=1","a;'=1","a\n'-1",-5,-5.25,a-b\r\n`,
  );
});
