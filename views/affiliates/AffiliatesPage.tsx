import clsx from 'clsx';
import { useEffect, type ReactElement } from 'react';
import { NavLink, Route, Routes } from 'react-router-dom';
import { loadProgramme } from '#actors/affiliates/calls.ts';
import type { affiliateRoutes } from '#protocol/affiliates/routes.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { formatCents } from '../ledger/format.ts';
import { ErrorPage } from '../shell/ErrorPage.tsx';
import { Page } from '../shell/Page.tsx';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Application } from './Application.tsx';
import { formatPercent } from './format.ts';
import { LinkMaker } from './LinkMaker.tsx';
import { Pitch } from './Pitch.tsx';
import { Referrals } from './Referrals.tsx';
import { Statistics } from './Statistics.tsx';
import { t } from './texts.ts';

export type Programme = ResponseOf<typeof affiliateRoutes.programme>;

function Links(): ReactElement {
  const isModel = useIdentity().user.type === 'model';
  const links = [
    ['/affiliates', t('nav.overview')],
    ['/affiliates/referrals', t('nav.referrals')],
    [isModel ? '/creator/payouts' : '/account/payouts', t('nav.payouts')],
  ] as const;
  return (
    <nav aria-label={t('nav.label')} className="flex flex-wrap gap-1">
      {links.map(([path, label]) => (
        <NavLink
          end
          key={path}
          to={path}
          className={({ isActive }) =>
            clsx(
              'flex h-10 items-center rounded-control px-3 text-sm font-medium transition',
              isActive
                ? 'bg-accent-soft text-accent-ink'
                : 'text-muted hover:bg-soft hover:text-ink',
            )
          }
        >
          {label}
        </NavLink>
      ))}
    </nav>
  );
}

function Desk({ terms, own }: Programme & { own: object }): ReactElement {
  const { auth } = useApp();
  const isKnown = useIdentity().user.is_affiliate;
  // Approved since this tab was opened: the payout screens depend on the identity.
  useEffect(() => {
    if (!isKnown) auth.send({ type: 'auth.reload' });
  }, [auth, isKnown]);

  const overview = (
    <>
      <LinkMaker code={own.code} />
      <Statistics />
    </>
  );
  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div>
          <h1 className="font-display text-2xl font-bold sm:text-3xl">{t('title')}</h1>
          <p className="mt-1 text-sm text-muted">
            {terms.bounty_cents === null
              ? t('terms', { percent: formatPercent(terms.percent) })
              : t('termsBounty', { bounty: formatCents(terms.bounty_cents) })}
          </p>
        </div>
        <Links />
      </div>
      {own.state === 'paused' && (
        <Notice tone="warning" title={t('paused')}>
          {own.reason}
        </Notice>
      )}
      <Routes>
        <Route index element={overview} />
        <Route path="referrals" element={<Referrals />} />
        <Route path="*" element={<ErrorPage />} />
      </Routes>
    </>
  );
}

export default function AffiliatesPage(): ReactElement {
  const programme = useResource(loadProgramme, {});
  return (
    <Page title={t('title')} className="flex max-w-5xl! flex-1 flex-col gap-4 sm:gap-6">
      <Loaded resource={programme}>
        {({ own, ...rest }) =>
          own?.state === 'active' || own?.state === 'paused' ? (
            <Desk {...rest} own={own} />
          ) : (
            <>
              <Pitch terms={rest.terms} />
              <Application {...rest} own={own} onSent={programme.reload} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
