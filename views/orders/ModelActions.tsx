import { useState, type ReactElement, type ReactNode } from 'react';
import { acceptOrder, declineOrder, deliverOrder } from '#actors/orders/orders.ts';
import type { HeldOrder } from '#protocol/orders/routes.ts';
import { ORDER_TEXT_LENGTH, TOP_SCORE } from '#protocol/orders/rules.ts';
import { FilePicker, useChosenFiles } from '#views/media/upload/FilePicker.tsx';
import { contentsOf, Performers } from '#views/media/upload/Performers.tsx';
import { useAction } from '#views/shell/useAction.ts';
import { Button } from '#views/ui/Button.tsx';
import { ConfirmDialog } from '#views/ui/ConfirmDialog.tsx';
import { TextField } from '#views/ui/Field.tsx';
import { Notice } from '#views/ui/Notice.tsx';
import { TextArea } from '#views/ui/TextArea.tsx';
import { t } from './texts.ts';

function Reply({ required }: { required?: boolean }): ReactElement {
  return (
    <TextArea
      name="reply"
      label={t('queue.reply')}
      rows={3}
      maxLength={ORDER_TEXT_LENGTH}
      required={required}
    />
  );
}

function DeliverDialog({
  order,
  onClose,
}: {
  order: HeldOrder;
  onClose: () => void;
}): ReactElement {
  const { id, kind, buyer, request } = order;
  const files = useChosenFiles();
  const delivery = useAction(deliverOrder, onClose);
  const hasFile = kind === 'custom_media';
  return (
    <ConfirmDialog
      title={t('queue.deliverTo', { name: buyer })}
      description={t(`queue.delivering.${kind}`, { handle: request })}
      confirmLabel={t('queue.deliver')}
      disabled={hasFile && !files.ready}
      busy={delivery.isBusy}
      error={delivery.errorText}
      onClose={onClose}
      onConfirm={(values) => {
        const contents = files.ready && contentsOf(files.ready, values);
        delivery.run({
          params: { id },
          body: { reply: values.reply, score: Number(values.score) || undefined, contents },
        });
      }}
    >
      {hasFile && <FilePicker files={files} use="media" />}
      {kind === 'rating' && (
        <TextField
          name="score"
          type="number"
          label={t('queue.score', { top: TOP_SCORE })}
          min={1}
          max={TOP_SCORE}
          required
        />
      )}
      <Reply required={kind === 'rating'} />
      {hasFile && <Performers />}
    </ConfirmDialog>
  );
}

export function ModelActions({
  order,
  onChange,
}: {
  order: HeldOrder;
  onChange: () => void;
}): ReactNode {
  const [dialog, setDialog] = useState<'deliver' | 'decline'>();
  function close(): void {
    setDialog(undefined);
    onChange();
  }
  const accepting = useAction(acceptOrder, onChange);
  const declining = useAction(declineOrder, close);
  const params = { id: order.id };
  if (order.status !== 'requested' && order.status !== 'accepted') return null;

  return (
    <>
      <Button size="sm" variant="secondary" onClick={() => setDialog('decline')}>
        {t('queue.decline')}
      </Button>
      {order.status === 'requested' && (
        <Button
          size="sm"
          variant="secondary"
          busy={accepting.isBusy}
          onClick={() => accepting.run({ params })}
        >
          {t('queue.accept')}
        </Button>
      )}
      <Button size="sm" onClick={() => setDialog('deliver')}>
        {t('queue.deliver')}
      </Button>
      {accepting.errorText && (
        <Notice tone="error" className="w-full">
          {accepting.errorText}
        </Notice>
      )}
      {dialog === 'deliver' && <DeliverDialog order={order} onClose={close} />}
      {dialog === 'decline' && (
        <ConfirmDialog
          danger
          title={t('queue.declineTitle')}
          description={t('queue.declineText', { name: order.buyer })}
          confirmLabel={t('queue.decline')}
          busy={declining.isBusy}
          error={declining.errorText}
          onConfirm={({ reply }) => declining.run({ params, body: { reply } })}
          onClose={close}
        >
          <Reply />
        </ConfirmDialog>
      )}
    </>
  );
}
