import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { HeldOrder } from '#protocol/orders/routes.ts';
import { TOP_SCORE } from '#protocol/orders/rules.ts';
import { formatDate } from '#views/locales/format.ts';
import { ReportButton } from '#views/moderation/ReportButton.tsx';
import { Badge, type BadgeTone } from '#views/ui/Badge.tsx';
import { buttonClass } from '#views/ui/Button.tsx';
import { Card } from '#views/ui/Card.tsx';
import { Notice } from '#views/ui/Notice.tsx';
import { TokenAmount } from '#views/ui/TokenAmount.tsx';
import { describeTerms, ORDER_ICONS } from './kinds.ts';
import { t } from './texts.ts';

const TONES: Record<HeldOrder['status'], BadgeTone> = {
  screening: 'info',
  requested: 'warning',
  accepted: 'accent',
  checking: 'info',
  delivered: 'success',
  returned: 'neutral',
};

interface OrderCardProps {
  order: HeldOrder;
  /** Who is looking. */
  side: 'buyer' | 'model';
  /** Buttons. */
  children?: ReactNode;
}

function Said({ by, text }: { by: string; text: string }): ReactNode {
  return (
    text && (
      <p className="rounded-control bg-soft p-3 whitespace-pre-line wrap-anywhere">
        <span className="block text-xs font-medium text-muted">{by}</span>
        {text}
      </p>
    )
  );
}

export function OrderCard({ order, side, children }: OrderCardProps): ReactElement {
  const { kind, status, return_reason, deadline, access_until, snapchat_username, score } = order;
  const Icon = ORDER_ICONS[kind];
  const other = side === 'buyer' ? order.model_display_name : order.buyer;
  return (
    <Card className="flex flex-col gap-3 p-4 text-sm">
      <div className="flex items-start gap-3">
        <span className="grid size-10 shrink-0 place-items-center rounded-full bg-accent-soft text-accent-ink">
          <Icon className="size-5" />
        </span>
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold wrap-anywhere">
            {t(`kinds.${kind}`)} · {other}
          </h2>
          <p className="text-muted">
            {describeTerms(kind, order.terms)} · {formatDate(order.created_at)}
          </p>
        </div>
        <div className="flex flex-col items-end gap-1">
          <TokenAmount amount={order.tokens} />
          <Badge tone={TONES[status]}>{t(`status.${status}`)}</Badge>
        </div>
      </div>
      <Said
        by={kind === 'snapchat' ? t('card.handleOf', { name: order.buyer }) : order.buyer}
        text={order.request}
      />
      {order.picture_url && (
        <img
          src={order.picture_url}
          alt={t('card.picture')}
          className="max-h-80 self-start rounded-control"
        />
      )}
      {score !== null && (
        <p className="font-display text-2xl font-bold text-accent-ink">
          {t('card.score', { score, top: TOP_SCORE })}
        </p>
      )}
      <Said by={order.model_display_name} text={order.reply} />
      {side === 'buyer' && snapchat_username && (
        <Notice tone="success">{t('card.add', { handle: snapchat_username })}</Notice>
      )}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="min-w-40 flex-1 text-muted">
          {deadline && t('card.deadline', { date: formatDate(deadline) })}
          {return_reason && t(`returned.${return_reason}`)}
          {access_until &&
            t('card.until', { date: formatDate(access_until, { dateStyle: 'medium' }) })}
        </p>
        <ReportButton kind="order" id={order.id} name={t(`kinds.${kind}`)} size="sm" />
        {order.media_id && (
          <Link
            to={`/${order.model}/media/order/${order.media_id}`}
            className={buttonClass({ size: 'sm' })}
          >
            {t('card.open')}
          </Link>
        )}
        {children}
      </div>
    </Card>
  );
}
