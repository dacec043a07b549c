import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { LanguageSelect } from '../../locales/LanguageSelect.tsx';
import { useApp } from '../../shell/useApp.ts';
import { reviewConsent } from '../../tracking/review.ts';
import { t } from '../texts.ts';
import { useLinks } from './links.ts';

/** A page that fills the screen goes without it. */
export function Footer(): ReactElement {
  const links = useLinks();
  const { tracking } = useApp().config();
  const columns = [
    [
      t('footer.watch'),
      links('swipe', 'tags', 'media', 'freeVideos', 'games', 'speedDate', 'tikichat', 'ai'),
    ],
    [t('footer.models'), links('models', 'top', 'leaderboard', 'mostLiked', 'becomeModel')],
    [t('footer.help'), links('faq', 'support', 'press', 'affiliates')],
    [t('footer.legal'), links('takedown', 'terms', 'privacy', 'records', 'legal')],
  ] as const;
  return (
    <footer className="mt-8 border-t bg-surface text-sm text-muted peer-has-data-[layout=fill]:hidden">
      <div className="mx-auto grid max-w-7xl grid-cols-2 gap-8 px-4 py-10 sm:px-6 md:grid-cols-4 lg:grid-cols-6">
        <div className="col-span-full flex max-w-xs lg:col-span-2 flex-col items-start gap-2">
          <p className="font-display text-xl font-bold text-ink">
            {useApp().config().site.display_name}
          </p>
          <p>{t('footer.adults')}</p>
          <a href="https://db-ip.com" rel="noreferrer" className="text-xs underline">
            {t('footer.geo')}
          </a>
          {tracking && (
            <button type="button" className="link" onClick={reviewConsent}>
              {t('footer.choices')}
            </button>
          )}
          <LanguageSelect />
        </div>
        {columns.map(([title, column]) => (
          <nav key={title} aria-label={title} className="flex flex-col items-start gap-2">
            <p className="font-semibold text-ink">{title}</p>
            {column.map(({ name, path, label }) => (
              <Link
                key={path}
                to={path}
                className={name === 'takedown' ? 'link' : 'hover:text-ink hover:underline'}
              >
                {label}
              </Link>
            ))}
          </nav>
        ))}
      </div>
    </footer>
  );
}
