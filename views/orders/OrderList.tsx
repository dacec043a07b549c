import { Package } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { loadBought, loadQueue } from '#actors/orders/orders.ts';
import { orderEvents, type HeldOrder } from '#protocol/orders/routes.ts';
import { useQuery } from '#views/media/useQuery.ts';
import { useLive } from '#views/shell/useLive.ts';
import { useResource } from '#views/shell/useResource.ts';
import { Loaded } from '#views/ui/Loaded.tsx';
import { Pager } from '#views/ui/Pager.tsx';
import { EmptyState } from '#views/ui/States.tsx';
import { OrderCard } from './OrderCard.tsx';
import { t } from './texts.ts';

export const ORDER_CHANGES = [orderEvents.update];

interface OrderListProps {
  side: 'buyer' | 'model';
  actionsOf: (order: HeldOrder, onChange: () => void) => ReactNode;
}

export function OrderList({ side, actionsOf }: OrderListProps): ReactElement {
  const query = useQuery();
  const list = useResource(side === 'buyer' ? loadBought : loadQueue, {
    query: { page: query.page },
  });
  useLive(ORDER_CHANGES, list.reload);
  return (
    <Loaded resource={list}>
      {({ orders, total, per_page }) => (
        <div className="flex flex-col gap-3">
          {orders.length === 0 && (
            <EmptyState icon={Package} title={t('empty.title')} text={t(`empty.${side}`)} />
          )}
          {orders.map((order) => (
            <OrderCard key={order.id} {...{ order, side }}>
              {actionsOf(order, list.reload)}
            </OrderCard>
          ))}
          <Pager
            page={query.page}
            total={total}
            perPage={per_page}
            onChange={(page) => query.set('page', page)}
          />
        </div>
      )}
    </Loaded>
  );
}
