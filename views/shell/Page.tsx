import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { useTitle } from './useTitle.ts';

const LAYOUTS = {
  narrow: 'mx-auto w-full max-w-3xl px-4 py-6 sm:py-10',
  wide: 'mx-auto w-full max-w-[120rem] px-3 py-4 sm:px-6 sm:py-6',
  /** Exactly the viewport below the header, as a column. The page itself never scrolls. */
  fill: 'flex min-h-0 flex-1 flex-col',
};

interface PageProps {
  /** The tab's title. The page renders its own heading. */
  title?: string;
  layout?: keyof typeof LAYOUTS;
  className?: string;
  children: ReactNode;
}

export function Page({ title, layout = 'narrow', className, children }: PageProps): ReactElement {
  useTitle(title);
  return (
    <div data-layout={layout} className={clsx(LAYOUTS[layout], className)}>
      {children}
    </div>
  );
}
