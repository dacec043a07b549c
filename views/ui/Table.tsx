import clsx from 'clsx';
import type { Key, ReactElement, ReactNode } from 'react';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** `end` is for numbers and buttons. */
  align?: 'end';
  /** Keeps the title for screen readers only. */
  hideTitle?: boolean;
}

interface TableProps<Row> {
  /** The table's name for screen readers. */
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  keyOf: (row: Row, index: number) => Key;
  /** Shown instead of a table with no rows. */
  empty: ReactNode;
}

/** On a phone, each row is a block of titled lines. */
export function Table<Row>({ label, columns, rows, keyOf, empty }: TableProps<Row>): ReactElement {
  if (rows.length === 0) return <>{empty}</>;
  return (
    <div role="region" aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table className="w-full text-left text-sm max-sm:block">
        <thead className="max-sm:sr-only">
          <tr className="border-b border-line text-xs text-muted">
            {columns.map(({ title, align, hideTitle }) => (
              <th
                key={title}
                scope="col"
                className={clsx(
                  'px-3 py-2 font-medium first:pl-0 last:pr-0',
                  align && 'text-right',
                )}
              >
                <span className={clsx(hideTitle && 'sr-only')}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y divide-line max-sm:block">
          {rows.map((row, index) => (
            <tr key={keyOf(row, index)} className="max-sm:block max-sm:py-2">
              {columns.map(({ title, cell, align, hideTitle }) => (
                <td
                  key={title}
                  data-title={hideTitle ? '' : title}
                  className={clsx(
                    'py-1 wrap-break-word sm:px-3 sm:py-2.5 sm:first:pl-0 sm:last:pr-0',
                    'max-sm:flex max-sm:items-center max-sm:justify-between max-sm:gap-4 max-sm:text-right',
                    'max-sm:before:shrink-0 max-sm:before:text-muted max-sm:before:content-[attr(data-title)]',
                    align && 'text-right tabular-nums',
                  )}
                >
                  <div className="min-w-0">{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
