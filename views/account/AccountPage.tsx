import type { ReactElement, ReactNode } from 'react';
import { Navigate, useSearchParams } from 'react-router-dom';
import { localPathOr } from '#protocol/account/rules.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { useTitle } from '../shell/useTitle.ts';
import { Card } from '../ui/Card.tsx';

interface AccountPageProps {
  title: string;
  lead: string;
  /** Beside the card on a wide screen, and under it on a phone. */
  aside?: ReactNode;
  children: ReactNode;
}

export function AccountPage({ title, lead, aside, children }: AccountPageProps): ReactElement {
  useTitle(title);
  return (
    <div className="footlights flex flex-1 flex-col items-center gap-8 px-3 py-6 sm:justify-center sm:py-12 lg:flex-row lg:gap-16">
      <Card className="w-full max-w-md p-5 shadow-card sm:p-8">
        <h1 className="font-display text-3xl font-bold tracking-tight">{title}</h1>
        <p className="mt-1.5 mb-6 text-sm text-muted">{lead}</p>
        {children}
      </Card>
      {aside && <div className="w-full max-w-md px-2">{aside}</div>}
    </div>
  );
}

/** A page that has done its job once the visitor is logged in, and sends them back. */
export function GuestPage(props: AccountPageProps): ReactElement {
  const [query] = useSearchParams();
  if (!useIsLoggedIn()) return <AccountPage {...props} />;
  return <Navigate replace to={localPathOr(query.get('return'), '/')} />;
}
