import type { ReactElement, ReactNode } from 'react';
import { cancelOrder } from '#actors/orders/orders.ts';
import type { HeldOrder } from '#protocol/orders/routes.ts';
import { useAction } from '#views/shell/useAction.ts';
import { Button } from '#views/ui/Button.tsx';
import { Notice } from '#views/ui/Notice.tsx';
import { OrderList } from './OrderList.tsx';
import { t } from './texts.ts';

export function CancelButton({
  order,
  onChange,
}: {
  order: HeldOrder;
  onChange: () => void;
}): ReactNode {
  const cancelling = useAction(cancelOrder, onChange);
  if (order.status !== 'screening' && order.status !== 'requested') return null;
  return (
    <>
      <Button
        size="sm"
        variant="secondary"
        busy={cancelling.isBusy}
        onClick={() => cancelling.run({ params: { id: order.id } })}
      >
        {t('card.cancel')}
      </Button>
      {cancelling.errorText && (
        <Notice tone="error" className="w-full">
          {cancelling.errorText}
        </Notice>
      )}
    </>
  );
}

export default function BoughtScreen(): ReactElement {
  return (
    <OrderList
      side="buyer"
      actionsOf={(order, onChange) => <CancelButton {...{ order, onChange }} />}
    />
  );
}
