import type { ReactNode } from 'react';
import { loadPending } from '#actors/orders/orders.ts';
import { useLive } from '#views/shell/useLive.ts';
import { useResource } from '#views/shell/useResource.ts';
import { Notice } from '#views/ui/Notice.tsx';
import { ORDER_CHANGES } from './OrderList.tsx';
import { t } from './texts.ts';

/** Tells a model at their console what awaits them. Links open a new tab, so a broadcast goes on. */
export default function ConsoleNotices(): ReactNode {
  const { data, reload } = useResource(loadPending, {});
  useLive(ORDER_CHANGES, reload);
  if (!data) return null;
  const waiting = [
    [
      'orders',
      data.custom_media.length + data.snapchat_sale.length + data.dickrating_requests.length,
    ],
    ['media', data.aj_media_rejected.length],
  ] as const;
  return waiting.map(
    ([screen, count]) =>
      count > 0 && (
        <Notice key={screen}>
          <a href={`/creator/${screen}`} target="_blank" className="underline">
            {t(`waiting.${screen}`, { count })}
          </a>
        </Notice>
      ),
  );
}
