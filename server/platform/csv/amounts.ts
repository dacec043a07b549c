import { faultAt } from './read.ts';

/** One cell of a column. A column is read whole, as one cell can settle how another is meant. */
export interface Value {
  line: number;
  text: string;
}

type Mark = '.' | ',';

const NEGATIVE = /^[-−–](.*)$|^(.*)-$|^\((.*)\)$/;
const SPELLINGS: Record<Mark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}(?:[,\s'’]\d{3})+)(?:\.(\d+))?$/,
  ',': /^(\d*|[1-9]\d{0,2}(?:[.\s'’]\d{3})+)(?:,(\d+))?$/,
};

/** The value in hundredths with this decimal mark, if it can be spelled so. */
function hundredthsOf(text: string, mark: Mark): number | undefined {
  const bare = text
    .replace(/US\$|USD|\$/gi, '')
    .replace(/^\+/, '')
    .trim();
  const sign = NEGATIVE.exec(bare);
  const digits = (sign ? (sign[1] ?? sign[2] ?? sign[3] ?? '') : bare).trim();
  if (/^\d[.,]\d+E[-+]\d\d$/i.test(digits))
    return Number(digits.replace(',', '.')) * (sign ? -100 : 100);
  const parts = /\d/.test(digits) && SPELLINGS[mark].exec(digits);
  if (!parts) return undefined;
  return Number(`0${parts[1]?.replace(/\D/g, '')}.${parts[2] ?? 0}`) * (sign ? -100 : 100);
}

/** A column of dollar amounts, in cents. `1,234` is refused unless another cell shows the decimal mark. */
export function readAmounts(values: Value[]): number[] {
  const readings = values.map(({ text }) => ({
    '.': hundredthsOf(text, '.'),
    ',': hundredthsOf(text, ','),
  }));
  const hasPoints = readings.some((one) => one['.'] !== undefined && one[','] === undefined);
  const hasCommas = readings.some((one) => one[','] !== undefined && one['.'] === undefined);

  return values.map(({ line, text }, index) => {
    const { '.': withPoint, ',': withComma } = readings[index] ?? {};
    const isDoubtful =
      withPoint !== undefined && withComma !== undefined && withPoint !== withComma;
    if (isDoubtful && hasPoints === hasCommas) {
      throw faultAt(
        line,
        `the mark in "${text}" could be for thousands or for decimals. Write it with two decimals`,
      );
    }
    const hundredths = isDoubtful && hasCommas ? withComma : (withPoint ?? withComma);
    if (hundredths === undefined || Math.abs(hundredths) > 1e11)
      throw faultAt(line, `"${text}" is not an amount in dollars`);
    const cents = Math.round(hundredths);
    // A spreadsheet may write 10.99 as 10.989999999999998.
    if (Math.abs(cents - hundredths) > 1e-4)
      throw faultAt(line, `"${text}" has a fraction of a cent`);
    return cents;
  });
}

/** An identifier, unless a spreadsheet has taken it for a number and rounded it. */
export function readId({ line, text }: Value): string {
  if (/^\d([.,]\d+E\+?|E\+)\d{1,2}$/i.test(text)) {
    throw faultAt(
      line,
      `a spreadsheet has rounded the id "${text}". Use the file as it was downloaded`,
    );
  }
  return text.replace(/^(\d+)[.,]0+$/, '$1');
}
