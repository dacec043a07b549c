import type { FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import { dayOf, periodEnding } from '#protocol/ledger/inputs.ts';
import { OK } from '#protocol/schemas.ts';
import type { TrackingConfig } from '#protocol/tracking/config.ts';
import { trackingRoutes, VISIT_EVENTS } from '#protocol/tracking/routes.ts';
import { variantOf } from '#protocol/tracking/variants.ts';
import type { Account, User } from '#server/account/index.ts';
import { allowInPages } from '#server/platform/http/policy.ts';
import type { Platform } from '#server/platform/index.ts';
import { trackersOf, trackingSettings } from './settings.ts';

export { trackingSettings } from './settings.ts';
export { trackingMigrations } from './tables.ts';

interface TrackingParts {
  platform: Platform;
  http: FastifyInstance;
  account: Account;
}

const NO_VARIANT = -1;

/** Keeps daily totals, and gives the trackers that browsers should ask about. */
export function createTracking({ platform, http, account }: TrackingParts): TrackingConfig | null {
  const { db, clock } = platform;
  const trackers = trackersOf(platform.settings(trackingSettings));
  const { analytics = false, pixelUrl, fingerprint } = trackers ?? {};
  if (pixelUrl) allowInPages(http, { 'img-src': pixelUrl });
  if (fingerprint)
    allowInPages(http, { 'script-src': fingerprint.scriptUrl, 'connect-src': fingerprint.apiUrl });

  const canAbTest = (user: User | null): user is User =>
    analytics && user?.type === 'member' && user.roles.length === 0;
  account.extendIdentity((_db, { user }) =>
    Promise.resolve({ user: { canAbTest: canAbTest(user) } }),
  );

  const add = (event: string, total: number, variant = NO_VARIANT): Promise<unknown> =>
    db.root
      .insertInto('tracked_totals')
      .values({ day: dayOf(clock.now()), event, variant, total })
      .onConflict((conflict) =>
        conflict
          .columns(['day', 'event', 'variant'])
          .doUpdateSet({ total: sql`tracked_totals.total + excluded.total` }),
      )
      .execute();

  account.router.handle(trackingRoutes.event, async ({ body: { event, ms = 0 } }) => {
    const isOn = VISIT_EVENTS.some((one) => one === event) ? analytics : fingerprint;
    if (isOn) await add(event, event === 'video_time' ? ms : 1);
    return OK;
  });

  account.router.handle(trackingRoutes.thumbClick, async ({ visitor: { user }, body }) => {
    const picture = body.thumbUrl.includes('/video/thumbnails/') ? 'live' : 'offline';
    const variant = canAbTest(user) ? variantOf(user.id) : NO_VARIANT;
    if (analytics) await add(`${picture}_click`, 1, variant);
    return OK;
  });

  account.router.handle(trackingRoutes.report, async ({ query }) => {
    const rows = await db.root
      .selectFrom('tracked_totals')
      .select(['event', 'variant', sql<number>`sum(total)::bigint`.as('total')])
      .where('day', '>=', periodEnding(clock.now(), query.days).from)
      .groupBy(['event', 'variant'])
      .orderBy('variant')
      .execute();
    const clicks = rows.filter(({ event }) => event.endsWith('_click'));
    const others = rows.filter((row) => !clicks.includes(row));
    const totalOf = (event: string, variant: number): number =>
      clicks.find((row) => row.event === event && row.variant === variant)?.total ?? 0;
    return {
      ...OK,
      totals: Object.fromEntries(others.map(({ event, total }) => [event, total])),
      clicks: [...new Set(clicks.map(({ variant }) => variant))].map((variant) => ({
        variant: variant === NO_VARIANT ? null : variant,
        live: totalOf('live_click', variant),
        offline: totalOf('offline_click', variant),
      })),
    };
  });
  return trackers;
}
