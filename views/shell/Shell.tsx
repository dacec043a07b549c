import { useSelector } from '@xstate/react';
import { Suspense, useState, type ReactElement, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { landing } from '#actors/shell/landing.ts';
import { Footer } from '../browse/nav/Footer.tsx';
import { TabBar } from '../browse/nav/SiteNav.tsx';
import { FloatContext } from '../floating/context.ts';
import { buttonClass } from '../ui/Button.tsx';
import { ErrorState, LoadingState } from '../ui/States.tsx';
import { Boundary } from './Boundary.tsx';
import { CrashPage, LazyPart } from './Crashes.tsx';
import { Header } from './Header.tsx';
import { lazyView } from './lazy-view.ts';
import { Modals } from './Modals.tsx';
import { MAIN_ID, useNavigationRules } from './navigation.ts';
import { OfflineNotice, SiteNotices } from './Notices.tsx';
import { t } from './texts.ts';
import { Toasts } from './Toasts.tsx';
import { useApp } from './useApp.ts';
import { useIsSuspended } from './useIdentity.ts';

const Arrival = lazyView(() => import('../affiliates/Arrival.tsx'));
const Consent = lazyView(() => import('../tracking/Consent.tsx'));
const Reports = lazyView(() => import('../diagnostics/Reports.tsx'));
const PaymentNews = lazyView(() => import('../billing/PaymentNews.tsx'));
const FloatingPlayer = lazyView(() => import('../floating/FloatingPlayer.tsx'));
const SuspendedPage = lazyView(() => import('./SuspendedPage.tsx'));

/** Everything around the page. `children` are drawn once start-up has ended. */
export function Shell({ children }: { children: ReactNode }): ReactElement {
  const { root } = useApp();
  const snapshot = useSelector(root, (current) => current);
  const { pathname } = useLocation();
  return (
    <div className="flex min-h-dvh flex-col has-data-[layout=fill]:h-dvh has-data-[layout=fill]:overflow-clip">
      {snapshot.hasTag('running') ? (
        <Boundary resetKey={pathname} fallback={(crash) => <CrashPage crash={crash} />}>
          <Site>{children}</Site>
        </Boundary>
      ) : (
        <main className="footlights flex flex-1">
          {snapshot.hasTag('failed') ? (
            <ErrorState
              title={t('startFailed')}
              error={snapshot.context.error}
              onRetry={() => root.send({ type: 'app.retry' })}
            />
          ) : (
            <LoadingState />
          )}
        </main>
      )}
    </div>
  );
}

function Site({ children }: { children: ReactNode }): ReactElement {
  const { auth, config } = useApp();
  const { tracking } = config();
  const userId = useSelector(auth, ({ context }) => context.identity.user.id);
  const isSuspended = useIsSuspended();
  const { pathname, search } = useLocation();
  const [watched, setWatched] = useState<string | null>(null);
  useNavigationRules();
  return (
    <>
      <a
        href={`#${MAIN_ID}`}
        onClick={(event) => {
          event.preventDefault();
          document.getElementById(MAIN_ID)?.focus();
        }}
        className={buttonClass({ className: 'fixed -top-20 left-2 z-50 focus:top-2' })}
      >
        {t('skip')}
      </a>
      <LazyPart>{tracking && <Consent config={tracking} />}</LazyPart>
      <SiteNotices />
      <Header />
      <OfflineNotice />
      <main id={MAIN_ID} tabIndex={-1} className="peer flex min-h-0 flex-1 flex-col outline-none">
        <Boundary
          key={userId}
          resetKey={pathname}
          fallback={(crash) => <CrashPage crash={crash} />}
        >
          <Suspense fallback={<LoadingState />}>
            {isSuspended && !/^\/(legal|support|account\/data)(\/|$)/.test(pathname) ? (
              <SuspendedPage />
            ) : (
              <FloatContext value={setWatched}>{children}</FloatContext>
            )}
          </Suspense>
        </Boundary>
      </main>
      <Footer />
      <TabBar />
      <LazyPart>
        {(userId !== 0 || /[?&]ans=/.test(search)) && <PaymentNews key={userId} />}
      </LazyPart>
      <LazyPart>
        {(landing.has('id') || config().site.owner_webmaster_username) && <Arrival />}
      </LazyPart>
      <LazyPart>{userId !== 0 && <Reports key={userId} />}</LazyPart>
      <LazyPart>{watched && <FloatingPlayer key={watched} username={watched} />}</LazyPart>
      <Modals />
      <Toasts />
    </>
  );
}
