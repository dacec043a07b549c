import { Mail } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { JoinPanel } from '../billing/JoinPanel.tsx';
import { ProviderButtons } from '../signin/ProviderButtons.tsx';
import { buttonClass } from '../ui/Button.tsx';
import { GuestPage } from './AccountPage.tsx';
import { Perks } from './Perks.tsx';
import { t } from './texts.ts';

/** The step of free registration at which a visitor chooses how to get an account. */
export default function ConnectPage(): ReactElement {
  const { search } = useLocation();
  return (
    <GuestPage title={t('connect.title')} lead={t('connect.lead')}>
      <Perks />
      <div className="mt-6 flex flex-col gap-2">
        <Link to={{ pathname: '/register', search }} className={buttonClass({ size: 'lg' })}>
          <Mail className="size-5" />
          {t('connect.email')}
        </Link>
        <Link
          to={{ pathname: '/login', search }}
          className={buttonClass({ size: 'lg', variant: 'secondary' })}
        >
          {t('connect.existing')}
        </Link>
      </div>
      <ProviderButtons within="page" />
      <JoinPanel />
    </GuestPage>
  );
}
