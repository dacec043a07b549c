import type { ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router-dom';
import { useIsLoggedIn } from './useIdentity.ts';

/** Sends a guest to log in, and back here afterwards. */
export function RequireLogin({ children }: { children: ReactNode }): ReactNode {
  const { pathname, search } = useLocation();
  if (useIsLoggedIn()) return children;
  return <Navigate replace to={`/login?${new URLSearchParams({ return: pathname + search })}`} />;
}
