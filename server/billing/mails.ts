import type { User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { decimalOf } from './biller.ts';
import { billerNamed, type Parts } from './parts.ts';
import type { OrderRow, SubscriptionRow } from './tables.ts';

const NAMES = { vip: 'VIP', super_vip: 'Super VIP', premium: 'Premium' };

const dayOf = (date: Date): string => date.toISOString().slice(0, 10);

/** Subjects name neither the site nor the goods, as they show on a lock screen. */
const mail = (
  { platform }: Parts,
  tx: Tx,
  user: User,
  subject: string,
  lines: string[],
): Promise<void> =>
  platform.mailer.send(tx, {
    to: user.email,
    subject,
    text: [
      ...lines,
      '',
      `Receipts and memberships: ${platform.url}/account/payments`,
      `Your tokens: ${platform.url}/account/tokens/form`,
    ].join('\n'),
  });

export function mailReceipt(parts: Parts, tx: Tx, user: User, order: OrderRow): Promise<void> {
  const { id, tokens, membership, kind, price_cents, biller } = order;
  const goods = [
    ...(membership ? [`${NAMES[membership]} membership for 30 days`] : []),
    ...(tokens > 0 ? [`${tokens} tokens${kind === 'postpay' ? ' on post-pay' : ''}`] : []),
  ];
  return mail(parts, tx, user, 'Your receipt', [
    `You paid $${decimalOf(price_cents)} for ${goods.join(' and ')}.`,
    `Your statement shows it as ${parts.config.descriptor ?? billerNamed(parts, biller)?.title ?? biller}.`,
    `Order ${id}, ${dayOf(parts.platform.clock.date())}.`,
    ...(membership ? ['It renews at this price every 30 days until you cancel it online.'] : []),
  ]);
}

export const mailReminder = (
  parts: Parts,
  tx: Tx,
  user: User,
  row: SubscriptionRow,
): Promise<void> =>
  mail(parts, tx, user, 'Your membership renews soon', [
    `Your ${NAMES[row.membership]} membership renews on ${dayOf(row.paid_until)} for $${decimalOf(row.price_cents)}.`,
    'You can cancel it online before then.',
  ]);

export const mailCancellation = (
  parts: Parts,
  tx: Tx,
  user: User,
  row: SubscriptionRow,
): Promise<void> =>
  mail(parts, tx, user, 'Your membership is cancelled', [
    `Your ${NAMES[row.membership]} membership will not renew. It runs until ${dayOf(row.paid_until)}.`,
  ]);
