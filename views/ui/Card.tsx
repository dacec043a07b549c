import clsx from 'clsx';
import type { ComponentProps, ReactElement } from 'react';

/** A panel on the page. `className` gives its padding. */
export function Card({ className, ...div }: ComponentProps<'div'>): ReactElement {
  return <div className={clsx('rounded-card border border-line bg-surface', className)} {...div} />;
}
