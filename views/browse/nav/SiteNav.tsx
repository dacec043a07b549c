import { Compass, GalleryVertical, Heart, Search, Tv } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { NavLink } from 'react-router-dom';
import { LazyPart } from '../../shell/Crashes.tsx';
import { lazyView } from '../../shell/lazy-view.ts';
import { t } from '../texts.ts';
import { useLinks } from './links.ts';
import { SearchBox } from './SearchBox.tsx';

const ExploreDialog = lazyView(() => import('./ExploreDialog.tsx'));

const ICONS = { live: Tv, search: Search, swipe: GalleryVertical, followed: Heart };
const HEADER_LINK =
  'flex h-10 shrink-0 cursor-pointer items-center gap-1.5 rounded-control px-2.5 text-sm font-semibold text-muted transition hover:bg-soft hover:text-ink aria-[current]:text-ink';
export const TAB =
  'flex flex-1 cursor-pointer flex-col items-center justify-center gap-0.5 text-[0.6875rem] font-medium text-muted -outline-offset-2 aria-[current]:text-accent-ink';

function ExploreButton({
  className,
  children,
}: {
  className: string;
  children: ReactNode;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        className={className}
        onClick={() => setOpen(true)}
      >
        {children}
        {t('nav.explore')}
      </button>
      {isOpen && (
        <LazyPart>
          <ExploreDialog onClose={() => setOpen(false)} />
        </LazyPart>
      )}
    </>
  );
}

/** The middle of the header. A phone has the tab bar instead. */
export function HeaderNav(): ReactElement {
  const links = useLinks()('live', 'swipe', 'media', 'freeVideos', 'ai', 'leaderboard');
  return (
    <div className="ml-2 flex min-w-0 flex-1 items-center gap-3 max-md:hidden">
      <nav aria-label={t('nav.label')} className="flex">
        {links.map(({ path, label }) => (
          <NavLink key={path} to={path} className={`${HEADER_LINK} max-xl:hidden`}>
            {label}
          </NavLink>
        ))}
        <ExploreButton className={HEADER_LINK}>
          <Compass className="size-4" />
        </ExploreButton>
      </nav>
      <SearchBox className="mx-auto max-w-md flex-1" />
    </div>
  );
}

/** Within reach of a thumb. A page that fills the screen goes without it. */
export function TabBar(): ReactElement {
  const links = useLinks()('live', 'search', 'swipe', 'followed');
  return (
    <nav
      aria-label={t('nav.label')}
      className="sticky bottom-0 z-20 box-content flex h-14 shrink-0 border-t bg-surface pb-[env(safe-area-inset-bottom)] peer-has-data-[layout=fill]:hidden md:hidden"
    >
      {links.map(({ name, path, label }) => {
        const Icon = ICONS[name];
        return (
          <NavLink key={path} to={path} className={TAB}>
            <Icon className="size-5" />
            {label}
          </NavLink>
        );
      })}
      <ExploreButton className={TAB}>
        <Compass className="size-5" />
      </ExploreButton>
    </nav>
  );
}
