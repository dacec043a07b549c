import { useEffect, useLayoutEffect, useRef } from 'react';
import {
  NavigationType,
  useLocation,
  useNavigate,
  useNavigationType,
  type NavigateFunction,
} from 'react-router-dom';
import type { App } from '#actors/shell/app.ts';
import { useApp } from './useApp.ts';

export const MAIN_ID = 'main';

/** BrowserRouter hands its history only to components, and binders navigate too. */
let routerNavigate: NavigateFunction | undefined;

export const navigate: App['navigate'] = (path, options) => {
  if (routerNavigate) void routerNavigate(path, options);
  else location.assign(path);
};

/** Back and Forward keep their place, and so does a link with `state={{ preventScroll: true }}`. */
export function scrollsToTop(type: NavigationType, state: unknown): boolean {
  return (
    type !== NavigationType.Pop && !(state as { preventScroll?: boolean } | null)?.preventScroll
  );
}

/** What happens on every change of page. */
export function useNavigationRules(): void {
  const app = useApp();
  const place = useLocation();
  const type = useNavigationType();
  const go = useNavigate();
  const lastPath = useRef(place.pathname);

  useLayoutEffect(() => {
    routerNavigate = go;
  }, [go]);

  useLayoutEffect(() => {
    if (scrollsToTop(type, place.state)) scrollTo(0, 0);
  }, [place, type]);

  useEffect(() => {
    if (lastPath.current === place.pathname) return;
    lastPath.current = place.pathname;
    app.modals.send({ type: 'page.changed' });
    // The keyboard and screen readers start at the new page, unless it has placed them itself.
    const main = document.getElementById(MAIN_ID);
    if (!document.activeElement?.closest('main, [role=dialog]'))
      main?.focus({ preventScroll: true });
  }, [app, place.pathname]);
}
