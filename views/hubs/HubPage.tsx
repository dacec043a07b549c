import clsx from 'clsx';
import { Suspense, useEffect, useRef, type ReactElement } from 'react';
import { Navigate, NavLink, Route, Routes, useLocation } from 'react-router-dom';
import { ErrorPage } from '../shell/ErrorPage.tsx';
import { lazyView } from '../shell/lazy-view.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useTitle } from '../shell/useTitle.ts';
import { LoadingState } from '../ui/States.tsx';
import { GROUPS, MAY_ENTER, type HubName, type Screen } from './screen.ts';
import { t } from './texts.ts';

const rankOf = ({ group = 'start' }: Screen): number => GROUPS.indexOf(group);

const ALL_SCREENS = Object.values(
  import.meta.glob<Screen[]>('../*/screens.ts', { eager: true, import: 'screens' }),
)
  .flat()
  .map((screen): Screen => ({ group: screen.hub === 'admin' ? 'site' : 'start', ...screen }))
  .sort((a, b) => rankOf(a) - rankOf(b) || a.order - b.order)
  .map((screen) => ({ ...screen, View: lazyView(screen.load) }));

type ReadyScreen = (typeof ALL_SCREENS)[number];

/** The frame of `/account`, `/creator` and `/admin`: a list of screens beside the chosen one. */
export default function HubPage(): ReactElement {
  const identity = useIdentity();
  const config = useApp().config();
  const hub = useLocation().pathname.split('/')[1]?.toLowerCase() as HubName;
  if (!MAY_ENTER[hub](identity)) return <ErrorPage code={403} message={t(`forbidden.${hub}`)} />;

  const screens = ALL_SCREENS.filter(
    (one) => one.hub === hub && (one.show?.(identity, config) ?? true),
  );
  return (
    <div className="mx-auto flex w-full max-w-7xl flex-1 gap-4 max-lg:flex-col lg:gap-8 lg:px-6 lg:py-8">
      <HubLinks hub={hub} screens={screens} />
      <div className="flex min-w-0 flex-1 flex-col gap-4 max-lg:px-3 max-lg:pb-8 sm:gap-6">
        <Routes>
          {screens[0] && <Route index element={<Navigate replace to={screens[0].path} />} />}
          {screens.map((screen) => (
            <Route
              key={screen.path}
              path={`${screen.path}/*`}
              element={<Framed key={screen.path} screen={screen} />}
            />
          ))}
          <Route path="*" element={<ErrorPage />} />
        </Routes>
      </div>
    </div>
  );
}

function Framed({ screen: { title, View } }: { screen: ReadyScreen }): ReactElement {
  useTitle(title());
  return (
    <>
      <h1 className="font-display text-2xl font-bold sm:text-3xl">{title()}</h1>
      <Suspense fallback={<LoadingState />}>
        <View />
      </Suspense>
    </>
  );
}

function HubLinks({ hub, screens }: { hub: HubName; screens: Screen[] }): ReactElement {
  const list = useRef<HTMLUListElement>(null);
  const { pathname } = useLocation();
  // On a phone the links are one row, which is wider than the screen.
  useEffect(() => {
    const current = list.current?.querySelector<HTMLElement>('[aria-current]');
    if (current) list.current?.scrollTo({ left: current.offsetLeft - 48 });
  }, [pathname]);

  return (
    <nav
      aria-label={t(hub)}
      className="shrink-0 max-lg:border-b max-lg:border-line max-lg:bg-surface lg:w-56"
    >
      <p className="px-3 pb-2 text-xs font-semibold tracking-wide text-muted uppercase max-lg:hidden">
        {t(hub)}
      </p>
      <ul
        ref={list}
        className="relative flex gap-0.5 max-lg:overflow-x-auto max-lg:p-2 lg:flex-col"
      >
        {screens.map(({ path, title, icon: Icon, group = 'start' }, index) => (
          <li key={path}>
            {group !== 'start' && group !== screens[index - 1]?.group && (
              <p className="px-3 pt-4 pb-1 text-xs font-semibold text-ink max-lg:hidden">
                {t(`groups.${group}`)}
              </p>
            )}
            <NavLink
              to={`/${hub}/${path}`}
              className={({ isActive }) =>
                clsx(
                  'flex h-10 items-center gap-2.5 rounded-control px-3 text-sm font-medium whitespace-nowrap transition',
                  isActive
                    ? 'bg-accent-soft text-accent-ink'
                    : 'text-muted hover:bg-soft hover:text-ink',
                )
              }
            >
              <Icon className="size-4 shrink-0" />
              {title()}
            </NavLink>
          </li>
        ))}
      </ul>
    </nav>
  );
}
