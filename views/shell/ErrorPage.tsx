import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { buttonClass } from '../ui/Button.tsx';
import { t } from './texts.ts';
import { useTitle } from './useTitle.ts';

interface ErrorPageProps {
  code?: number | string;
  message?: string;
  /** More to say, or other ways on, above the homepage link. */
  children?: ReactNode;
}

export function ErrorPage({
  code = 404,
  message = t('error.notFound'),
  children,
}: ErrorPageProps): ReactElement {
  useTitle(message);
  return (
    <div className="footlights flex flex-1 flex-col items-center justify-center gap-4 px-4 py-12 text-center">
      <p className="font-display text-7xl font-extrabold text-accent-ink sm:text-8xl">{code}</p>
      <h1 className="max-w-xl font-display text-2xl font-bold wrap-anywhere">{message}</h1>
      {children}
      <Link to="/" className={buttonClass({ size: 'lg', className: 'mt-2' })}>
        {t('error.home')}
      </Link>
    </div>
  );
}
