import { useSelector } from '@xstate/react';
import { CreditCard, Lock, ShieldCheck, WifiOff } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { accessRefusals } from '#protocol/access/refusals.ts';
import type { ListedRoom } from '#protocol/browse/routes.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { lastLive } from '../browse/lastLive.ts';
import { describeFailure } from '../locales/failure.ts';
import { useApp } from '../shell/useApp.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { OutsideNotice, PasswordNotice, PausedNotice } from '../shows/StageNotices.tsx';
import { FrameMessage } from '../stream/FrameMessage.tsx';
import { Player } from '../stream/Player.tsx';
import { Button, buttonClass } from '../ui/Button.tsx';
import { Spinner } from '../ui/Spinner.tsx';
import { GuestOverlay } from './GuestOverlay.tsx';
import { OfflineBackdrop } from './OfflineBackdrop.tsx';
import { useOnPicture } from './picture-first.tsx';
import { t } from './texts.ts';
import { useRoom, useRoomActor, useRoomChild } from './useRoom.ts';

function AgeNotice(): ReactElement {
  const app = useApp();
  const isGuest = !useIsLoggedIn();
  return (
    <FrameMessage
      icon={ShieldCheck}
      title={t('stage.age')}
      text={t(isGuest ? 'stage.ageGuestText' : 'stage.ageText')}
    >
      {!isGuest && (
        <Button onClick={() => app.openModal({ name: 'ageVerification' })}>
          {t('stage.verify')}
        </Button>
      )}
      {isGuest && (
        <div className="flex gap-2">
          <Button onClick={() => app.openModal({ name: 'signUp', reason: 'verifyAge' })}>
            {t('stage.signUp')}
          </Button>
          <Button variant="secondary" onClick={() => app.openModal({ name: 'login' })}>
            {t('stage.logIn')}
          </Button>
        </div>
      )}
    </FrameMessage>
  );
}

function CardNotice(): ReactElement {
  const { openModal } = useApp();
  return (
    <FrameMessage icon={CreditCard} title={t('stage.card')} text={t('stage.cardText')}>
      <Button onClick={() => openModal({ name: 'ageVerification', needsCard: true })}>
        {t('stage.verifyCard')}
      </Button>
    </FrameMessage>
  );
}

function Caption({
  title,
  text,
  children,
}: {
  title: string;
  text: string;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="absolute inset-x-0 bottom-0 flex flex-wrap items-end justify-between gap-2 bg-linear-to-t from-black/95 via-black/75 to-transparent p-3 pt-12 @lg:p-6 @lg:pt-24">
      <div role="status">
        <p className="font-display text-lg font-bold @lg:text-3xl">{title}</p>
        <p className="text-xs @lg:mt-1 @lg:text-sm">{text}</p>
      </div>
      {children}
    </div>
  );
}

interface StageProps {
  room: RoomRecord;
  /** A live room to offer when this one is offline. */
  instead: ListedRoom | undefined;
}

/** Where the video goes. The stream status chart decides what is there. */
export function Stage({ room, instead }: StageProps): ReactElement {
  const actor = useRoomActor();
  const { isStreamer } = useRoom();
  const streamName = useSelector(actor, ({ context }) => context.streamName);
  const status = useSelector(useRoomChild('streamStatus'), (snapshot) => snapshot);
  const onPicture = useOnPicture();
  const { user, chat, denial } = room;
  const name = user.displayName;
  const isAgeNotice = status?.hasTag('withheld') && denial === 'age_verification_required';
  const isPaused = !isStreamer && room.standing.session?.meter?.state === 'paused';

  function withoutVideo(): ReactNode {
    if (isPaused) return <PausedNotice room={room} />;
    if (status?.hasTag('locked')) return <PasswordNotice room={room} />;
    if (status?.hasTag('outside')) return <OutsideNotice room={room} />;
    if (isAgeNotice) return <AgeNotice />;
    if (status?.hasTag('withheld') && denial === 'guest_time_over') {
      return (
        <>
          <OfflineBackdrop room={room} />
          <GuestOverlay name={name} />
        </>
      );
    }
    if (status?.hasTag('withheld') && denial === 'cc_required') return <CardNotice />;
    if (status?.hasTag('withheld')) {
      const text = denial ? describeFailure(accessRefusals[denial]()) : '';
      return <FrameMessage icon={Lock} title={t('stage.withheld')} text={text} />;
    }
    return (
      <>
        <OfflineBackdrop room={room} />
        {caption()}
      </>
    );
  }

  function caption(): ReactNode {
    if (status?.hasTag('starting')) {
      return (
        <Caption title={t('stage.starting', { name })} text={t('stage.startingText')}>
          <Spinner decorative />
        </Caption>
      );
    }
    if (chat.status === 'standby') {
      return <Caption title={t('stage.standby', { name })} text={t('stage.standbyText')} />;
    }
    if (status?.hasTag('present')) {
      return <Caption title={t('stage.connected', { name })} text={t('stage.connectedText')} />;
    }
    return (
      <Caption
        title={t('stage.offline', { name })}
        text={chat.lastOnlineAt ? lastLive(chat.lastOnlineAt) : t('stage.offlineText')}
      >
        {instead && (
          <Link
            to={`/${instead.username}`}
            className={buttonClass({ size: 'sm', className: '@lg:h-10 @lg:px-4' })}
          >
            {t('stage.watchInstead', { name: instead.displayName })}
          </Link>
        )}
      </Caption>
    );
  }

  return (
    <div data-theme="dark" className="shrink-0 bg-stage text-ink">
      {status?.hasTag('video') && !isPaused ? (
        <Player
          username={user.username}
          streamName={streamName}
          posterUrl={user.offlinePictureUrl}
          isSilent={isStreamer}
          onPicture={onPicture}
          onDenied={() => actor.send({ type: 'access.changed' })}
          className="mx-auto max-w-[calc(var(--stage-height)*16/9)]"
        >
          {status.hasTag('interrupted') && (
            <div className="absolute inset-0 backdrop-blur-md">
              <FrameMessage
                icon={WifiOff}
                title={t('stage.reconnecting', { name })}
                text={t('stage.reconnectingText')}
              />
            </div>
          )}
        </Player>
      ) : (
        <div
          data-testid="stage"
          className={`@container relative isolate mx-auto overflow-hidden ${
            isAgeNotice
              ? 'footlights aspect-4/3 max-w-[calc(var(--stage-height)*4/3)]'
              : 'aspect-video max-w-[calc(var(--stage-height)*16/9)]'
          }`}
        >
          {withoutVideo()}
        </div>
      )}
    </div>
  );
}
