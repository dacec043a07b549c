import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { loadOverview } from '#actors/overview/calls.ts';
import { staff } from '../hubs/screen.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { AudienceSection } from './AudienceSection.tsx';
import { Revenue } from './Revenue.tsx';
import { t } from './texts.ts';
import { Waiting } from './Waiting.tsx';

const REFRESH_MS = 30_000;

function UserSearch(): ReactElement {
  const { navigate } = useApp();
  return (
    <form
      role="search"
      aria-label={t('search.label')}
      className="flex gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        navigate(`/admin/users?${new URLSearchParams(valuesOf(event.currentTarget)).toString()}`);
      }}
    >
      <TextField
        {...{ name: 'q', type: 'search', hideLabel: true, autoComplete: 'off' }}
        label={t('search.label')}
        placeholder={t('search.label')}
        className="min-w-0 flex-1"
      />
      <Button type="submit" variant="secondary" icon={Search} className="h-11!">
        {t('search.submit')}
      </Button>
    </form>
  );
}

export default function OverviewScreen(): ReactElement {
  const identity = useIdentity();
  const [isModerator, isFinance] = [staff('SITE_MOD')(identity), staff('FINANCE')(identity)];
  const [days, setDays] = useState(30);
  const overview = useResource(loadOverview, {
    isModerator,
    isFinance,
    days: isFinance ? days : 0,
  });

  const refresh = useEffectEvent(() => document.hidden || overview.reload());
  useEffect(() => {
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  return (
    <>
      {isModerator && <UserSearch />}
      <Loaded resource={overview}>
        {({ safety, money }) => {
          const audience = (safety ?? money)?.audience;
          return (
            <>
              <Waiting {...{ safety, money }} />
              {money && <Revenue report={money} days={days} onDays={setDays} />}
              {audience && <AudienceSection audience={audience} />}
            </>
          );
        }}
      </Loaded>
    </>
  );
}
