import type { ReactElement, ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import type { Desk, Webcast } from './desk.ts';
import { t } from './texts.ts';

/** The questions that come before something ends a broadcast. */
export function BroadcastDialogs({ desk, webcast }: { desk: Desk; webcast: Webcast }): ReactNode {
  const { source, stream_name } = desk.settings.broadcast;
  if (webcast.snapshot.hasTag('askingTakeover')) {
    return (
      <Question
        topic="takeover"
        text={t(`takeover.${source ?? 'webrtc'}`)}
        onConfirm={() => webcast.actor.send({ type: 'takeover.confirm', running: stream_name })}
        onCancel={() => webcast.actor.send({ type: 'takeover.cancel' })}
      />
    );
  }
  if (webcast.snapshot.hasTag('askingLeave')) {
    return (
      <Question
        topic="leave"
        text={t('leave.text')}
        onConfirm={() => webcast.actor.send({ type: 'leave.confirm' })}
        onCancel={() => webcast.actor.send({ type: 'leave.cancel' })}
      />
    );
  }
  return (
    desk.snapshot.hasTag('askingRotation') && (
      <Question
        topic="rotation"
        text={t('rotation.text')}
        isBusy={desk.snapshot.hasTag('rotating')}
        onConfirm={() => desk.actor.send({ type: 'key.confirm' })}
        onCancel={() => desk.actor.send({ type: 'key.cancel' })}
      />
    )
  );
}

interface QuestionProps {
  topic: 'takeover' | 'leave' | 'rotation';
  text: string;
  isBusy?: boolean;
  onConfirm: () => void;
  onCancel: () => void;
}

function Question({ topic, text, isBusy, onConfirm, onCancel }: QuestionProps): ReactElement {
  return (
    <Dialog
      title={t(`${topic}.title`)}
      description={text}
      onClose={onCancel}
      footer={
        <>
          <Button variant="secondary" onClick={onCancel}>
            {t(`${topic}.cancel`)}
          </Button>
          <Button variant="danger" busy={isBusy} onClick={onConfirm}>
            {t(`${topic}.confirm`)}
          </Button>
        </>
      }
    />
  );
}
