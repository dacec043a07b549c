import type { ReportLine } from '#protocol/finance/records.ts';
import { readAmounts, readId } from '#server/platform/csv/amounts.ts';
import { readDays, type DateOrder } from '#server/platform/csv/dates.ts';
import { faultAt, faultInFile, readTable } from '#server/platform/csv/read.ts';

const COLUMNS = {
  reference: {
    required: true,
    headings: [
      'transaction id',
      'transaction number',
      'trans id',
      'ets transaction id',
      'invoice id',
      'sale id',
      'transaction',
      'reference',
    ],
  },
  amount: {
    required: true,
    headings: [
      'amount',
      'billed amount',
      'transaction amount',
      'ets transaction amount',
      'amount usd',
      'gross',
    ],
  },
  date: {
    required: true,
    headings: ['date', 'transaction date', 'ets transaction date', 'timestamp', 'created date'],
  },
  type: { headings: ['type', 'transaction type', 'ets transaction type', 'event'] },
  currency: { headings: ['currency', 'currency code'] },
  order: { headings: ['order id', 'order'] },
};

/** The single letters are Epoch's. */
const KINDS: Record<ReportLine['kind'], RegExp> = {
  sale: /^((new ?)?sale|new|payment|purchase|rebill|renewal|[OINTU])$/i,
  refund: /^(refund|void|C)$/i,
  chargeback: /^(charge ?back|return|[DX])$/i,
};

function kindOf(line: number, type: string, cents: number): ReportLine['kind'] {
  const kind = (Object.keys(KINDS) as ReportLine['kind'][]).find((one) =>
    KINDS[one].test(type || 'sale'),
  );
  if (!kind) throw faultAt(line, `the type "${type}" is not a sale, a refund or a chargeback`);
  if (kind === 'sale' && cents < 0)
    throw faultAt(line, 'a negative amount needs the type "refund" or "chargeback"');
  return kind;
}

/** A biller's list of transactions. It throws a refusal that names the line and the cause. */
export function readReport(
  bytes: Uint8Array,
  order?: DateOrder,
): { lines: ReportLine[]; skipped: number[] } {
  const { rows, skipped } = readTable(bytes, COLUMNS);
  if (rows.length === 0) throw faultInFile('it has headings but no transactions');
  const column = (key: keyof typeof COLUMNS) =>
    rows.map(({ line, cells }) => ({ line, text: cells[key] }));
  const amounts = readAmounts(column('amount'));
  const days = readDays(column('date'), order);

  const lines = rows.map(({ line, cells }, index): ReportLine => {
    if (!/^(USD|840|)$/i.test(cells.currency))
      throw faultAt(line, `the currency "${cells.currency}" is not US dollars`);
    if (!cells.reference) throw faultAt(line, 'it has no transaction id');
    if (cells.reference.length > 200)
      throw faultAt(line, 'its transaction id is longer than 200 characters');
    const cents = amounts[index] ?? 0;
    return {
      line,
      reference: readId({ line, text: cells.reference }),
      kind: kindOf(line, cells.type, cents),
      cents: Math.abs(cents),
      day: days[index] ?? '',
      order_id: cells.order.toLowerCase() || null,
    };
  });
  return { lines, skipped };
}
