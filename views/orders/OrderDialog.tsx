import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { placeOrder } from '#actors/orders/orders.ts';
import { ORDER_TEXT_LENGTH, type Offer, type OrderKind } from '#protocol/orders/rules.ts';
import { PriceLines } from '#views/media/PriceLines.tsx';
import { FilePicker, useChosenFiles } from '#views/media/upload/FilePicker.tsx';
import { useAction } from '#views/shell/useAction.ts';
import { useIdentity } from '#views/shell/useIdentity.ts';
import { buttonClass } from '#views/ui/Button.tsx';
import { ConfirmDialog } from '#views/ui/ConfirmDialog.tsx';
import { Dialog } from '#views/ui/Dialog.tsx';
import { TextField } from '#views/ui/Field.tsx';
import { TextArea } from '#views/ui/TextArea.tsx';
import { Checkbox } from '#views/ui/Toggles.tsx';
import { describeTerms } from './kinds.ts';
import { t } from './texts.ts';

interface OrderDialogProps {
  model: { username: string; displayName: string };
  kind: OrderKind;
  offer: Offer;
  holdDays: number;
  onClose: () => void;
}

export default function OrderDialog({
  model,
  kind,
  offer,
  holdDays,
  onClose,
}: OrderDialogProps): ReactElement {
  const files = useChosenFiles();
  const placing = useAction(placeOrder, onClose);
  const isCleared = useIdentity().user.identity_confirmed;
  const [name, title] = [model.displayName, t(`kinds.${kind}`)];
  const upload_id = files.ready?.[0]?.id;

  if (kind === 'rating' && !isCleared) {
    const verify = (
      <Link to="/account/identity" className={buttonClass()}>
        {t('place.verify')}
      </Link>
    );
    return (
      <Dialog title={title} description={t('place.verifyText')} onClose={onClose} footer={verify} />
    );
  }
  return (
    <ConfirmDialog
      title={title}
      description={`${describeTerms(kind, offer.terms)}. ${t('place.held', { name, count: holdDays })}`}
      confirmLabel={t('place.confirm')}
      disabled={kind === 'rating' && !upload_id}
      busy={placing.isBusy}
      error={placing.errorText}
      onClose={onClose}
      onConfirm={({ request, attested }) =>
        placing.run({
          params: { username: model.username },
          body: {
            kind,
            request,
            upload_id,
            attested: attested === 'on',
            expected_price: offer.priceInToken,
          },
        })
      }
    >
      {kind === 'rating' && <FilePicker files={files} use="rating" />}
      {kind === 'snapchat' ? (
        <TextField
          name="request"
          label={t('place.handle')}
          hint={t('place.handleHint', { name })}
          maxLength={30}
          autoCapitalize="none"
          required
        />
      ) : (
        <TextArea
          name="request"
          label={t(kind === 'rating' ? 'place.note' : 'place.request')}
          rows={3}
          maxLength={ORDER_TEXT_LENGTH}
          required={kind !== 'rating'}
        />
      )}
      {kind === 'rating' && (
        <Checkbox
          name="attested"
          required
          label={t('place.attest')}
          hint={t('place.private', { name })}
        />
      )}
      <PriceLines price={offer.priceInToken} />
    </ConfirmDialog>
  );
}
