import { LayoutDashboard } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import type { Seo } from '#protocol/browse/routes.ts';
import { homePathOf } from '#protocol/browse/rules.ts';
import { reword } from '../locales/language.ts';
import { LazyPart } from '../shell/Crashes.tsx';
import { lazyView } from '../shell/lazy-view.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity, useIsLoggedIn } from '../shell/useIdentity.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Skeleton } from '../ui/Skeleton.tsx';
import { ChipRow, GenderChips } from './Chips.tsx';
import { pathFor, type Place } from './place.ts';
import { t } from './texts.ts';

const HomeWizard = lazyView(() => import('./lists/HomeWizard.tsx'));

function CustomiseButton(): ReactElement {
  const app = useApp();
  const isLoggedIn = useIsLoggedIn();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton
        icon={LayoutDashboard}
        label={t('customise')}
        onClick={() => (isLoggedIn ? setOpen(true) : app.openModal({ name: 'signUp' }))}
      />
      {isOpen && (
        <LazyPart>
          <HomeWizard onClose={() => setOpen(false)} />
        </LazyPart>
      )}
    </>
  );
}

interface BrowseHeadingProps {
  place: Place;
  /** Undefined while it loads. */
  seo: (Pick<Seo, 'h1'> & Partial<Seo>) | undefined;
  tags?: string[];
}

/** What stands above every list: its name, the genders and the main categories. */
export function BrowseHeading({
  place: { path, gender, below, isSearch },
  seo,
  tags = [],
}: BrowseHeadingProps): ReactElement {
  const app = useApp();
  const { user } = useIdentity();
  const isHome = below === '';
  const categories = [
    { label: t('nav.all'), path: isHome ? path : homePathOf(gender) },
    { label: t('nav.forYou'), path: '/for-you' },
    { label: t('nav.followed'), path: '/followed' },
    { label: t('nav.new'), path: pathFor(gender, '/new') },
    { label: t('nav.topRated'), path: pathFor(gender, '/top-rated') },
    { label: t('nav.private'), path: pathFor(gender, '/private-shows') },
    { label: t('nav.filter'), path: '/multi-filter' },
    ...tags.map((tag) => ({ label: `#${tag}`, path: pathFor(gender, `/tag/${tag}`) })),
  ];

  return (
    <>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-3">
        <div className="min-w-0 flex-1 basis-64">
          {!isHome && (
            <nav aria-label={t('breadcrumbs')} className="flex h-5 gap-1.5 text-xs text-muted">
              {seo?.breadcrumbList?.slice(0, -1).map((crumb) => (
                <Link
                  key={crumb.path}
                  to={crumb.path}
                  className="after:pl-1.5 after:content-['/'/''] hover:text-ink"
                >
                  {reword(crumb.label)}
                </Link>
              ))}
            </nav>
          )}
          {seo ? (
            <h1 className="flex items-center gap-3 font-display text-2xl/9 font-extrabold wrap-anywhere sm:text-3xl/9">
              {isHome && (
                <span className="size-2.5 shrink-0 rounded-full bg-live ring-4 ring-live/25" />
              )}
              {reword(seo.h1)}
            </h1>
          ) : (
            <Skeleton className="my-1 h-7 w-48" />
          )}
          {!isHome && (
            <p className="min-h-5 text-sm text-muted">{reword(seo?.description ?? '')}</p>
          )}
        </div>
        {isHome && <CustomiseButton />}
        {below !== undefined && (
          <GenderChips chosen={gender} pathOf={(choice) => pathFor(choice, below)} />
        )}
      </div>
      {!isSearch && <ChipRow label={t('nav.categories')} links={categories} />}
      {user.ageVerification.required && (
        <Notice
          className="items-center"
          action={
            <Button size="sm" onClick={() => app.openModal({ name: 'ageVerification' })}>
              {t('verify')}
            </Button>
          }
        >
          {t('ageHidden')}
        </Notice>
      )}
    </>
  );
}
