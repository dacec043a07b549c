import type { ComponentType, ReactElement } from 'react';
import { matchRoutes, Route, Routes, useLocation } from 'react-router-dom';
// Most visits start here, and it weighs less inside the first script than in a dozen of its own.
import BrowsePage from '#views/browse/BrowsePage.tsx';
import { BROWSE_PATHS } from '#views/browse/paths.ts';
import { ErrorPage } from '#views/shell/ErrorPage.tsx';
import { lazyView } from '#views/shell/lazy-view.ts';
import { RequireLogin } from '#views/shell/RequireLogin.tsx';
import { useApp } from '#views/shell/useApp.ts';

interface PageEntry {
  path: string;
  load: () => Promise<{ default: ComponentType; warmUp?: () => Promise<unknown> }>;
  only?: 'loggedIn' | 'demo';
}

/** Every page. A new top-level name must also be reserved in protocol/account/rules.ts. */
const entries: PageEntry[] = [
  ...BROWSE_PATHS.map((path) => ({ path, load: () => Promise.resolve({ default: BrowsePage }) })),
  { path: '/swipe/*', load: () => import('#views/browse/swipe/SwipePage.tsx') },
  { path: '/multi-filter', load: () => import('#views/browse/lists/MultiFilterPage.tsx') },
  { path: '/tags/:gender?', load: () => import('#views/browse/lists/TagsPage.tsx') },
  { path: '/speed-date', load: () => import('#views/match/SpeedDatePage.tsx') },
  { path: '/most-liked', load: () => import('#views/browse/lists/MostLikedPage.tsx') },
  { path: '/login', load: () => import('#views/account/LoginPage.tsx') },
  { path: '/login/continue', load: () => import('#views/signin/ContinuePage.tsx') },
  { path: '/pg-login', load: () => import('#views/account/LoginPage.tsx') },
  { path: '/register/*', load: () => import('#views/account/SignUpPage.tsx') },
  { path: '/free-register/connect', load: () => import('#views/account/ConnectPage.tsx') },
  { path: '/reset-password', load: () => import('#views/account/ResetPasswordPage.tsx') },
  { path: '/email/subscription', load: () => import('#views/notifications/SubscriptionPage.tsx') },
  { path: '/email/:step', load: () => import('#views/account/EmailPage.tsx') },
  {
    path: '/account/tokens/form',
    load: () => import('#views/billing/TokenFormRedirect.tsx'),
    only: 'loggedIn',
  },
  {
    path: '/account/verify',
    load: () => import('#views/billing/VerifyCardPage.tsx'),
    only: 'loggedIn',
  },
  { path: '/verify', load: () => import('#views/billing/VerifyCardPage.tsx'), only: 'loggedIn' },
  { path: '/affiliates/*', load: () => import('#views/affiliates/AffiliatesPage.tsx') },
  { path: '/vault', load: () => import('#views/promotions/VaultPage.tsx'), only: 'loggedIn' },
  { path: '/account/*', load: () => import('#views/hubs/HubPage.tsx'), only: 'loggedIn' },
  { path: '/creator/*', load: () => import('#views/hubs/HubPage.tsx'), only: 'loggedIn' },
  { path: '/admin/*', load: () => import('#views/hubs/HubPage.tsx'), only: 'loggedIn' },
  { path: '/inbox/:username?', load: () => import('#views/inbox/InboxPage.tsx'), only: 'loggedIn' },
  { path: '/:username/fanclub', load: () => import('#views/fanclubs/ClubPage.tsx') },
  { path: '/:username/fans', load: () => import('#views/fanclubs/FansPage.tsx') },
  { path: '/verify-age', load: () => import('#views/verification/VerifyAgePage.tsx') },
  { path: '/models/signup', load: () => import('#views/verification/ModelSignupPage.tsx') },
  { path: '/legal/records', load: () => import('#views/verification/RecordsStatementPage.tsx') },
  {
    path: '/legal/document/:id',
    load: () => import('#views/verification/SigningPage.tsx'),
    only: 'loggedIn',
  },
  { path: '/redir/:key', load: () => import('#views/verification/RedirectPage.tsx') },
  { path: '/broadcast', load: () => import('#views/stream/BroadcastPage.tsx'), only: 'loggedIn' },
  { path: '/ai', load: () => import('#views/ai/AiPage.tsx') },
  { path: '/ai/:username', load: () => import('#views/ai/PersonaPage.tsx') },
  { path: '/legal/takedown', load: () => import('#views/moderation/TakedownPage.tsx') },
  { path: '/legal/takedown/:receipt', load: () => import('#views/moderation/ReceiptPage.tsx') },
  { path: '/legal', load: () => import('#views/pages/LegalPage.tsx') },
  { path: '/legal/:slug', load: () => import('#views/pages/LegalTextPage.tsx') },
  { path: '/faq', load: () => import('#views/pages/FaqPage.tsx') },
  { path: '/faq/:id', load: () => import('#views/pages/AnswerPage.tsx') },
  { path: '/support', load: () => import('#views/support/SupportPage.tsx') },
  { path: '/support/:key', load: () => import('#views/support/TicketPage.tsx') },
  { path: '/press', load: () => import('#views/pages/PressPage.tsx') },
  ...['/p/:slug', '/esports', '/feel-her', '/irishcurse', '/wifeaway'].map((path) => ({
    path,
    load: () => import('#views/pages/LandingPage.tsx'),
  })),
  { path: '/broadcast/overlay', load: () => import('#views/apps/OverlayPage.tsx') },
  { path: '/versus-tournament/:id?', load: () => import('#views/versus/TournamentPage.tsx') },
  { path: '/games', load: () => import('#views/apps/GamesPage.tsx') },
  { path: '/setup', load: () => import('#views/opening/SetUpPage.tsx') },
  { path: '/tester', load: () => import('#views/demo/TesterPage.tsx'), only: 'demo' },
  ...['/media', '/media/videos', '/media/pictures', '/exclusive-videos', '/porn', '/porn-gifs'].map(
    (path) => ({ path, load: () => import('#views/media/GalleryPage.tsx') }),
  ),
  ...['/media/top', '/porn/model'].map((path) => ({
    path,
    load: () => import('#views/media/TopModelsPage.tsx'),
  })),
  { path: '/porn/model/:username', load: () => import('#views/media/FreeModelPage.tsx') },
  { path: '/porn/video/:slug', load: () => import('#views/media/FreeVideoPage.tsx') },
  { path: '/dickometrics/*', load: () => import('#views/orders/RatingsPage.tsx') },
  { path: '/:username/media', load: () => import('#views/media/ModelMediaPage.tsx') },
  ...['media/:slug', 'pictures', 'videos'].map((kind) => ({
    path: `/:username/${kind}/:id`,
    load: () => import('#views/media/ItemPage.tsx'),
  })),
  { path: '/:username/bio', load: () => import('#views/browse/profile/BioPage.tsx') },
  { path: '/:username', load: () => import('#views/room/RoomPage.tsx') },
];

const pages = entries.map((entry) => ({ ...entry, View: lazyView(entry.load) }));

const fixedPages = pages.filter(({ path }) => !path.startsWith('/:username'));

/** A fixed name is never taken for a username, as `/creator/fanclub` otherwise would be. */
const pagesFor = (pathname: string): typeof pages =>
  matchRoutes(fixedPages, pathname) ? fixedPages : pages;

const pageAt = (pathname: string): PageEntry | undefined =>
  matchRoutes(pagesFor(pathname), pathname)?.[0]?.route;

/** Fetches a page's code before it is needed. A failure shows when the page is drawn. */
export function preloadPage(pathname: string): void {
  pageAt(pathname)
    ?.load()
    .then(({ warmUp }) => warmUp?.())
    .catch(() => {});
}

/** Gets a room ready once the pointer reaches a link to one, as a click tends to follow. */
export function preloadRoomOnHover(): void {
  document.addEventListener('pointerover', function look({ target }) {
    const link = (target as Element).closest?.('a');
    if (link?.origin !== location.origin || pageAt(link.pathname)?.path !== '/:username') return;
    document.removeEventListener('pointerover', look);
    preloadPage(link.pathname);
  });
}

export function Pages(): ReactElement {
  const { pathname } = useLocation();
  const isDemo = useApp().config().demo !== null;
  const elementOf = ({ View, only }: (typeof pages)[number]): ReactElement => {
    if (only === 'demo' && !isDemo) return <ErrorPage />;
    if (only !== 'loggedIn') return <View />;
    return (
      <RequireLogin>
        <View />
      </RequireLogin>
    );
  };
  return (
    <Routes>
      {pagesFor(pathname).map((page) => (
        <Route key={page.path} path={page.path} element={elementOf(page)} />
      ))}
      <Route path="*" element={<ErrorPage />} />
    </Routes>
  );
}
