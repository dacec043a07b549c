import { useSelector } from '@xstate/react';
import {
  Bookmark,
  Compass,
  GalleryVertical,
  LayoutGrid,
  MessageCircle,
  UserRound,
} from 'lucide-react';
import { Suspense, type ReactElement } from 'react';
import { Navigate, NavLink, Route, Routes, useLocation } from 'react-router-dom';
import { bindSwipeLibrary } from '#actors/browse/swipe.ts';
import { ErrorPage } from '../../shell/ErrorPage.tsx';
import { lazyView } from '../../shell/lazy-view.ts';
import { Page } from '../../shell/Page.tsx';
import { RequireLogin } from '../../shell/RequireLogin.tsx';
import { useBoundActor } from '../../shell/useBoundActor.ts';
import { ErrorState, LoadingState } from '../../ui/States.tsx';
import { TAB } from '../nav/SiteNav.tsx';
import { Collections } from './Collections.tsx';
import { Cams, Discover, History, ListFeed, Marked, Profile } from './Sections.tsx';
import { t } from './texts.ts';
import { LibraryContext } from './useLibrary.ts';

const InboxPage = lazyView(() => import('../../inbox/InboxPage.tsx'));

const MENU = [
  ['feed', GalleryVertical],
  ['cams', LayoutGrid],
  ['discover', Compass],
  ['collection', Bookmark],
  ['messages', MessageCircle],
  ['profile', UserRound],
] as const;

function Sections(): ReactElement {
  // Each section reads its list once, so another address starts afresh.
  const { pathname, search } = useLocation();
  return (
    <Routes key={pathname + search}>
      <Route index element={<Navigate replace to="/swipe/feed" />} />
      <Route path="feed" element={<ListFeed path="/for-you" />} />
      <Route path="following" element={<ListFeed path="/followed" />} />
      <Route path="tag/:tag" element={<ListFeed />} />
      <Route path="cams" element={<Cams />} />
      <Route path="discover" element={<Discover />} />
      <Route path="likes" element={<Marked list="likes" />} />
      <Route path="hides" element={<Marked list="hides" />} />
      <Route path="history" element={<History />} />
      <Route path="collection" element={<Collections />} />
      <Route path="profile" element={<Profile />} />
      <Route
        path="messages"
        element={
          <RequireLogin>
            <InboxPage />
          </RequireLogin>
        }
      />
      <Route path="login" element={<Navigate replace to="/login?return=/swipe" />} />
      <Route path="signup" element={<Navigate replace to="/register?return=/swipe" />} />
      <Route path="*" element={<ErrorPage />} />
    </Routes>
  );
}

export default function SwipePage(): ReactElement {
  const library = useBoundActor(bindSwipeLibrary);
  const snapshot = useSelector(library, (current) => current);
  const waiting = snapshot.hasTag('failed') ? (
    <ErrorState
      error={snapshot.context.error}
      onRetry={() => library.send({ type: 'library.retry' })}
    />
  ) : (
    <LoadingState />
  );
  return (
    <Page title={t('title')} layout="fill">
      <div data-theme="dark" className="flex min-h-0 flex-1 flex-col bg-canvas text-ink">
        <LibraryContext value={library}>
          <Suspense fallback={waiting}>
            {snapshot.hasTag('ready') ? <Sections /> : waiting}
          </Suspense>
        </LibraryContext>
        <nav
          aria-label={t('menu')}
          className="box-content flex h-14 shrink-0 justify-center border-t bg-surface pb-[env(safe-area-inset-bottom)] sideways:h-11"
        >
          {MENU.map(([name, Icon]) => (
            <NavLink key={name} to={`/swipe/${name}`} className={`${TAB} max-w-28`}>
              <Icon className="size-5" />
              {t(name)}
            </NavLink>
          ))}
        </nav>
      </div>
    </Page>
  );
}
