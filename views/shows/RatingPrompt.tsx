import { useSelector } from '@xstate/react';
import type { ReactElement, ReactNode } from 'react';
import { bindRatingPrompt } from '#actors/shows/rating.ts';
import type { ShowRoom } from '#actors/shows/room.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import type { Receipt } from '#protocol/shows/records.ts';
import { formatDuration } from '../locales/format.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Notice } from '../ui/Notice.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { Lines, minutesAndSeconds } from './parts.tsx';
import { t } from './texts.ts';
import { Thumbs } from './Thumbs.tsx';

function ReceiptLines({ receipt }: { receipt: Receipt }): ReactElement {
  const { seconds, fee, tokens, refundedSeconds, refundedTokens } = receipt;
  return (
    <>
      <Lines
        lines={[
          [t('receipt.video'), formatDuration(seconds)],
          fee > 0 && [t('private.preTip'), <TokenAmount amount={fee} />],
          [t('receipt.paid'), <TokenAmount amount={tokens} />],
        ]}
      />
      {refundedSeconds > 0 && (
        <Notice tone="success">
          {t('receipt.refund', { time: minutesAndSeconds(refundedSeconds), count: refundedTokens })}
        </Notice>
      )}
    </>
  );
}

export function RatingPrompt(props: { room: RoomRecord; showRoom: ShowRoom }): ReactNode {
  const actor = useBoundActor(() => bindRatingPrompt(props.showRoom));
  const snapshot = useSelector(actor, (current) => current);
  if (!snapshot.hasTag('asking')) return null;
  const { mode, receipt } = snapshot.context;
  const { username, displayName: name } = props.room.user;
  const close = (): void => actor.send({ type: 'prompt.close' });
  return (
    <Dialog
      title={t(`rating.over.${mode}`)}
      description={receipt && t(`endings.viewer.${receipt.reason}`)}
      onClose={close}
      footer={
        <Button variant="ghost" onClick={close}>
          {t('rating.notNow')}
        </Button>
      }
    >
      <div className="flex flex-col gap-3">
        {receipt && <ReceiptLines receipt={receipt} />}
        <h3 className="mt-1 font-semibold">{t(`rating.ask.${mode}`, { name })}</h3>
        <Thumbs username={username} mode={mode} onRated={close} />
      </div>
    </Dialog>
  );
}
