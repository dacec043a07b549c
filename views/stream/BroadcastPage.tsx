import { useSelector } from '@xstate/react';
import { Hourglass, ShieldAlert, Video } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { bindConsole, lastSource } from '#actors/stream/console.ts';
import type { CurrentUser } from '#protocol/account/user.ts';
import { formatDate } from '../locales/format.ts';
import { RoomProvider } from '../room/RoomProvider.tsx';
import { Page } from '../shell/Page.tsx';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { buttonClass } from '../ui/Button.tsx';
import { EmptyState, ErrorState, LoadingState } from '../ui/States.tsx';
import { Console } from './console/Console.tsx';
import { t } from './console/texts.ts';

type Obstacle = 'member' | 'suspended' | 'none' | 'pending' | 'rejected';

/** Only chooses what to show: the server decides who may broadcast. */
function obstacleFor(user: CurrentUser): Obstacle | undefined {
  if (user.type !== 'model') return 'member';
  if (user.suspension_date) return 'suspended';
  return user.compliance_status === 'approved' ? undefined : user.compliance_status;
}

export default function BroadcastPage(): ReactElement {
  const { user } = useIdentity();
  const obstacle = obstacleFor(user);
  return (
    <Page title={t('title')} layout="fill">
      <h1 className="sr-only">{t('title')}</h1>
      {obstacle ? (
        <Explanation obstacle={obstacle} user={user} />
      ) : (
        <ConsoleLoader username={user.username} />
      )}
    </Page>
  );
}

function Explanation({ obstacle, user }: { obstacle: Obstacle; user: CurrentUser }): ReactElement {
  const isDemo = useApp().config().demo !== null;
  const date = user.suspension_date && formatDate(user.suspension_date);
  return (
    <EmptyState
      icon={obstacle === 'member' ? Video : obstacle === 'pending' ? Hourglass : ShieldAlert}
      title={t(`gate.${obstacle}.title`)}
      text={
        <>
          {t(`gate.${obstacle}.text`, { date })} {isDemo && t('gate.demo')}
        </>
      }
    >
      <Link to="/" className={buttonClass({ variant: 'secondary' })}>
        {t('gate.home')}
      </Link>
      {obstacle !== 'suspended' && (
        <Link to="/models/signup" className={buttonClass()}>
          {t(obstacle === 'member' ? 'gate.apply' : 'gate.application')}
        </Link>
      )}
    </EmptyState>
  );
}

function ConsoleLoader({ username }: { username: string }): ReactElement {
  const [input] = useState(() => ({ source: lastSource.read() }));
  const actor = useBoundActor(bindConsole, input);
  const snapshot = useSelector(actor, (current) => current);
  const { settings, error } = snapshot.context;

  if (snapshot.hasTag('failed')) {
    return (
      <ErrorState
        title={t('loadFailed')}
        error={error}
        onRetry={() => actor.send({ type: 'console.retry' })}
      />
    );
  }
  if (!settings) return <LoadingState />;
  return (
    <RoomProvider username={username}>
      <Console desk={{ actor, snapshot, settings, username }} />
    </RoomProvider>
  );
}
