import { LogOut } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { formatDate } from '../locales/format.ts';
import Decisions from '../moderation/Decisions.tsx';
import { Button } from '../ui/Button.tsx';
import { t } from './texts.ts';
import { useApp } from './useApp.ts';
import { useIdentity } from './useIdentity.ts';
import { useTitle } from './useTitle.ts';

export default function SuspendedPage(): ReactElement {
  const app = useApp();
  const until = useIdentity().user.suspension_date ?? '';
  const address = app.config().supportEmail;
  useTitle(t('suspended.title'));
  return (
    <div className="m-auto flex max-w-lg flex-col items-center gap-4 p-6 text-center">
      <h1 className="font-display text-2xl font-bold">
        {t('suspended.until', {
          date: formatDate(until, { dateStyle: 'long' }),
          time: formatDate(until, { timeStyle: 'short' }),
        })}
      </h1>
      <p className="text-muted">
        {t('suspended.contact')}{' '}
        <a href={`mailto:${address}`} className="link">
          {address}
        </a>
      </p>
      <Link to="/support" className="link">
        {t('suspended.request')}
      </Link>
      <div className="flex w-full flex-col gap-4 text-left empty:hidden">
        <Decisions quiet />
      </div>
      <Link to="/account/data" className="link text-sm">
        {t('suspended.data')}
      </Link>
      <Button
        variant="secondary"
        icon={LogOut}
        onClick={() => app.auth.send({ type: 'auth.logout' })}
      >
        {t('logOut')}
      </Button>
    </div>
  );
}
