import { CircleDot, Square } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { loadOwnRecording, startRecording, stopRecording } from '#actors/recordings/recordings.ts';
import { MAX_RECORDING_MINUTES, recordingEnded } from '#protocol/recordings/routes.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useRoom } from '../room/useRoom.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { useLobbyEvent } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { SelectField } from '../ui/Field.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';

const LENGTHS = [1, 2, 5, 10, 20, 30, MAX_RECORDING_MINUTES];

export default function RecordButton({ room }: { room: RoomRecord }): ReactNode {
  const app = useApp();
  const isLoggedIn = useIsLoggedIn();
  const { isStreamer } = useRoom();
  const { username } = room.user;
  const { isEnabled, isRecording } = room.userSetting.public_recording;
  const own = useResource(loadOwnRecording, { username, isRecording: isRecording && isLoggedIn });
  const stop = useAction(stopRecording, own.reload);
  const [isAsking, setAsking] = useState(false);

  useLobbyEvent(recordingEnded, ({ tokens, has_video }) => {
    app.toast({ appearance: 'info', text: t(has_video ? 'ended' : 'empty', { count: tokens }) });
    own.reload();
  });

  if (!own.data && (!isEnabled || isStreamer || room.chat.status !== 'online')) return null;

  function press(): void {
    if (own.data) stop.run(username);
    else if (isLoggedIn) setAsking(true);
    else app.openModal({ name: 'login' });
  }

  return (
    <>
      <Button
        size="sm"
        variant={own.data ? 'danger' : 'secondary'}
        icon={own.data ? Square : CircleDot}
        busy={stop.isBusy}
        onClick={press}
      >
        {t(own.data ? 'stop' : 'record')}
      </Button>
      {isAsking && (
        <RecordDialog
          room={room}
          onClose={() => {
            setAsking(false);
            own.reload();
          }}
        />
      )}
    </>
  );
}

function RecordDialog({ room, onClose }: { room: RoomRecord; onClose: () => void }): ReactElement {
  const { username, displayName } = room.user;
  const price = room.userSetting.public_recording.pricePerMinuteInToken;
  const [minutes, setMinutes] = useState(5);
  const start = useAction(startRecording, onClose);
  return (
    <ConfirmDialog
      title={t('title', { name: displayName })}
      description={t('description')}
      confirmLabel={t('confirm')}
      busy={start.isBusy}
      error={start.errorText}
      onConfirm={() => start.run({ username, minutes, price_per_minute: price })}
      onClose={onClose}
    >
      <SelectField
        label={t('length')}
        value={minutes}
        onChange={(event) => setMinutes(Number(event.target.value))}
      >
        {LENGTHS.map((count) => (
          <option key={count} value={count}>
            {t('minutes', { count })}
          </option>
        ))}
      </SelectField>
      <dl className="grid grid-cols-[1fr_auto] gap-y-2 rounded-control bg-soft p-3 text-sm">
        <dt>{t('price')}</dt>
        <dd className="text-right">
          <TokenAmount amount={price} />
        </dd>
        <dt>{t('most')}</dt>
        <dd className="text-right">
          <TokenAmount amount={price * minutes} />
        </dd>
      </dl>
      <p className="text-xs text-muted">{t('terms')}</p>
    </ConfirmDialog>
  );
}
