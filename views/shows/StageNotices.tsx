import { KeyRound, Lock, Pause, Ticket } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { resumeShow, unlockRoom } from '#actors/shows/calls.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { canSpy } from '#protocol/shows/rules.ts';
import { useRoomActor } from '../room/useRoom.ts';
import { useAction } from '../shell/useAction.ts';
import { FrameMessage } from '../stream/FrameMessage.tsx';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { BuyButton } from './Limited.tsx';
import { SpyButton } from './Spy.tsx';
import { t } from './texts.ts';

export function PasswordNotice({ room: { user } }: { room: RoomRecord }): ReactElement {
  const actor = useRoomActor();
  const unlock = useAction(unlockRoom, () => actor.send({ type: 'room.unlocked' }));
  return (
    <FrameMessage
      icon={KeyRound}
      role={unlock.errorText ? 'alert' : 'status'}
      title={t('stage.password')}
      text={unlock.errorText ?? t('stage.passwordText', { name: user.displayName })}
    >
      <form
        className="flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          const { password = '' } = valuesOf(event.currentTarget);
          unlock.run({ username: user.username, password });
        }}
      >
        <TextField
          label={t('password.label')}
          placeholder={t('password.label')}
          hideLabel
          name="password"
          type="password"
          autoComplete="off"
          required
        />
        <Button type="submit" busy={unlock.isBusy} className="h-11!">
          {t('stage.enter')}
        </Button>
      </form>
    </FrameMessage>
  );
}

export function PausedNotice({ room }: { room: RoomRecord }): ReactElement {
  const resume = useAction(resumeShow);
  return (
    <FrameMessage
      icon={Pause}
      title={t('stage.paused')}
      text={resume.errorText ?? t('stage.pausedText')}
    >
      <Button busy={resume.isBusy} onClick={() => resume.run(room.user.username)}>
        {t('stage.resume')}
      </Button>
    </FrameMessage>
  );
}

/** What a viewer sees of a paid show that they are not in. */
export function OutsideNotice({ room }: { room: RoomRecord }): ReactNode {
  const name = room.user.displayName;
  if (room.chat.status === 'limited') {
    const message = room.limited?.limited_message ?? '';
    return (
      <FrameMessage
        icon={Ticket}
        title={t('stage.limited', { name })}
        text={message === '' ? t('stage.limitedText') : message}
      >
        <BuyButton room={room} item="ticket" />
      </FrameMessage>
    );
  }
  return (
    <FrameMessage
      icon={Lock}
      title={t(room.privateExclusive ? 'stage.exclusive' : 'stage.private', { name })}
      text={t(canSpy(room) ? 'stage.spyText' : 'stage.privateText')}
    >
      <SpyButton room={room} />
    </FrameMessage>
  );
}
