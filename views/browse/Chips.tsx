import clsx from 'clsx';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { rememberGender } from '#actors/browse/visitor.ts';
import type { PageLink } from '#protocol/browse/routes.ts';
import { GENDER_CHOICES, type GenderChoice } from '#protocol/browse/rules.ts';
import { t } from './texts.ts';

export const chipClass = (isChosen = false): string =>
  clsx(
    'inline-flex h-9 shrink-0 cursor-pointer items-center gap-1.5 rounded-full border px-3.5 text-sm font-medium whitespace-nowrap transition',
    isChosen
      ? 'border-transparent bg-accent-soft text-accent-ink'
      : 'border-line bg-surface hover:border-line-strong',
  );

/** Lists that people keep open beside the rest of the site. */
const OWN_TAB = /^\/(reallifecam|voyeur-house)(\/|$)/;

interface ChipRowProps {
  label: string;
  links: PageLink[];
  /** Breaks into lines instead of scrolling sideways. */
  wraps?: boolean;
  children?: ReactNode;
}

export function ChipRow({ label, links, wraps, children }: ChipRowProps): ReactElement {
  const { pathname } = useLocation();
  const row = useRef<HTMLElement>(null);
  useEffect(() => {
    const chosen = row.current?.querySelector<HTMLElement>('[aria-current]');
    if (chosen) row.current?.scrollTo({ left: chosen.offsetLeft - innerWidth / 2 });
  }, [pathname]);
  return (
    <nav
      ref={row}
      aria-label={label}
      className={clsx(
        'relative -m-1 flex min-w-0 gap-1.5 p-1',
        wraps
          ? 'flex-wrap'
          : 'overflow-x-auto mask-r-from-[calc(100%-2rem)] pr-8 [scrollbar-width:none]',
      )}
    >
      {children}
      {links.map((link) => (
        <Link
          key={link.path}
          to={link.path}
          target={OWN_TAB.test(link.path) && !OWN_TAB.test(pathname) ? '_blank' : undefined}
          aria-current={link.path === pathname ? 'page' : undefined}
          className={chipClass(link.path === pathname)}
        >
          {link.label}
        </Link>
      ))}
    </nav>
  );
}

export function GenderChips({
  chosen,
  pathOf,
}: {
  chosen: GenderChoice;
  pathOf: (choice: GenderChoice) => string;
}): ReactElement {
  return (
    <nav aria-label={t('show')} className="flex rounded-full bg-soft p-1 max-sm:w-full">
      {GENDER_CHOICES.map((choice) => (
        <Link
          key={choice}
          to={pathOf(choice)}
          onClick={() => rememberGender(choice)}
          aria-current={choice === chosen ? 'page' : undefined}
          className={clsx(
            'grid h-8 grow place-items-center rounded-full px-2 text-sm font-semibold transition sm:px-4',
            choice === chosen ? 'bg-ink text-canvas' : 'hover:bg-line',
          )}
        >
          {t(`gender.${choice}`)}
        </Link>
      ))}
    </nav>
  );
}
