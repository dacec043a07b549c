import { phrase } from '#protocol/phrase.ts';
import type { User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { decimalOf } from './biller.ts';
import { billerNamed, type Parts } from './parts.ts';
import type { OrderRow, SubscriptionRow } from './tables.ts';

const NAMES = { vip: 'VIP', super_vip: 'Super VIP', premium: 'Premium' };

const dayOf = (date: Date): string => date.toISOString().slice(0, 10);

/** Subjects name neither the site nor the goods, as they show on a lock screen. */
function mail(
  { platform }: Parts,
  tx: Tx,
  user: User,
  subject: string,
  lines: string[],
): Promise<void> {
  const { name: senderName, url } = platform.siteAt(user.home_domain);
  return platform.mailer.send(tx, {
    to: user.email,
    senderName,
    subject,
    text: [
      ...lines,
      '',
      `Receipts and memberships: ${url}/account/payments`,
      `Your tokens: ${url}/account/tokens/form`,
    ].join('\n'),
  });
}

export function mailReceipt(parts: Parts, tx: Tx, user: User, order: OrderRow): Promise<void> {
  const { id, tokens, membership, kind, price_cents, biller } = order;
  const dollars = decimalOf(price_cents);
  const plan = membership && NAMES[membership];
  function paidFor(): string {
    if (plan && tokens > 0)
      return phrase`You paid $${dollars} for ${plan} membership for 30 days and ${tokens} tokens.`;
    if (plan) return phrase`You paid $${dollars} for ${plan} membership for 30 days.`;
    if (kind === 'postpay') return phrase`You paid $${dollars} for ${tokens} tokens on post-pay.`;
    return phrase`You paid $${dollars} for ${tokens} tokens.`;
  }
  const descriptor = parts.config.descriptor ?? billerNamed(parts, biller)?.title ?? biller;
  const date = dayOf(parts.platform.clock.date());
  return mail(parts, tx, user, phrase`Your receipt`, [
    paidFor(),
    phrase`Your statement shows it as ${descriptor}.`,
    phrase`Order ${id}, ${date}.`,
    ...(membership
      ? [phrase`It renews at this price every 30 days until you cancel it online.`]
      : []),
  ]);
}

export function mailReminder(
  parts: Parts,
  tx: Tx,
  user: User,
  row: SubscriptionRow,
): Promise<void> {
  const [plan, date, dollars] = [
    NAMES[row.membership],
    dayOf(row.paid_until),
    decimalOf(row.price_cents),
  ];
  return mail(parts, tx, user, phrase`Your membership renews soon`, [
    phrase`Your ${plan} membership renews on ${date} for $${dollars}.`,
    phrase`You can cancel it online before then.`,
  ]);
}

export function mailCancellation(
  parts: Parts,
  tx: Tx,
  user: User,
  row: SubscriptionRow,
): Promise<void> {
  const [plan, date] = [NAMES[row.membership], dayOf(row.paid_until)];
  return mail(parts, tx, user, phrase`Your membership is cancelled`, [
    phrase`Your ${plan} membership will not renew. It runs until ${date}.`,
  ]);
}
