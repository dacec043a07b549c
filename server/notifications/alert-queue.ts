import { sql } from 'kysely';
import { MINUTE } from '#server/platform/clock.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';

export interface Alert {
  channel: 'push' | 'sms';
  recipient: string;
  body: string;
}

/** Throws if it is worth trying again. */
export type Sender = (recipient: string, body: string) => Promise<void>;
export type QueueAlerts = (tx: Tx, alerts: Alert[]) => Promise<void>;

/** The waits double from a minute. News older than a quarter of an hour is not worth a buzz. */
const MAX_ATTEMPTS = 4;
const AT_ONCE = 20;
export const SEND_TIMEOUT_MS = 10_000;

/** Push and text messages, queued with the transaction and sent outside it. */
export function createAlertQueue(
  { db, jobs, clock, log }: Platform,
  senders: Record<Alert['channel'], Sender | undefined>,
): QueueAlerts {
  /** Claiming an alert schedules its next attempt, so a crash while sending only delays it. */
  const claim = () =>
    db.root
      .updateTable('alert_queue')
      .set({
        attempts: sql`attempts + 1`,
        due_at: sql`${clock.date()}::timestamptz + interval '1 minute' * power(2, attempts)`,
      })
      .where(
        sql<boolean>`id = any(array(
          select id from alert_queue where due_at <= ${clock.date()}
          order by id limit ${AT_ONCE} for update skip locked
        ))`,
      )
      .returningAll()
      .execute();

  async function attempt(alert: Alert & { id: number; attempts: number }): Promise<void> {
    const { id, channel, recipient, body, attempts } = alert;
    try {
      await senders[channel]?.(recipient, body);
    } catch (error) {
      log.warn({ channel, attempts, reason: (error as Error).message }, 'an alert was not sent');
      if (attempts < MAX_ATTEMPTS) return;
    }
    await db.root.deleteFrom('alert_queue').where('id', '=', id).execute();
  }

  const delivery = jobs.every(MINUTE / 2, 'alerts', async (stopping) => {
    while (!stopping.aborted) {
      const alerts = await claim();
      if (alerts.length === 0) return;
      await Promise.all(alerts.map(attempt));
    }
  });

  return async (tx, alerts) => {
    if (alerts.length === 0) return;
    const rows = alerts.map((alert) => ({ ...alert, due_at: clock.date() }));
    await tx.insertInto('alert_queue').values(rows).execute();
    afterCommit(tx, () => void delivery.run());
  };
}
