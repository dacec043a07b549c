import { useState, type ReactElement } from 'react';
import { LazyPart } from '../shell/Crashes.tsx';
import { lazyView } from '../shell/lazy-view.ts';
import { t } from './texts.ts';

const LegalDialog = lazyView(() => import('./LegalDialog.tsx'));
const SLUGS = ['terms', 'privacy'] as const;

/** The texts open over the form rather than in its place, so that nothing typed is lost. */
export function Agreement(): ReactElement {
  const [open, setOpen] = useState<(typeof SLUGS)[number]>();
  return (
    <div className="mt-3 text-center text-xs text-muted">
      <p>{t('legal.agreement')}</p>
      <p className="flex flex-wrap justify-center gap-x-4">
        {SLUGS.map((slug) => (
          <button key={slug} type="button" className="link py-1" onClick={() => setOpen(slug)}>
            {t(`legal.names.${slug}`)}
          </button>
        ))}
      </p>
      {open && (
        <LazyPart>
          <LegalDialog slug={open} onClose={() => setOpen(undefined)} />
        </LazyPart>
      )}
    </div>
  );
}
