import { createECDH, ECDH } from 'node:crypto';
import { generateRequestDetails } from 'web-push';
import { notificationRefusals } from '#protocol/notifications/refusals.ts';
import { notificationRoutes } from '#protocol/notifications/routes.ts';
import { OK } from '#protocol/schemas.ts';
import type { Account, Member } from '#server/account/index.ts';
import type { Platform } from '#server/platform/index.ts';
import { fingerprint } from '#server/platform/signer.ts';
import { SEND_TIMEOUT_MS, type Sender } from './alert-queue.ts';
import { notificationsSettings } from './settings.ts';

export interface PushSubscription {
  endpoint: string;
  keys: { p256dh: string; auth: string };
}

export interface Push {
  send: Sender;
  /** A login has one browser, so this replaces what it had. Logging out ends it. */
  subscribe: (member: Member, subscription: PushSubscription) => Promise<string>;
}

const CURVE = 'prime256v1';
const TTL_SECONDS = 15 * 60;

/** An endpoint is a user's input, and the server posts to it. */
export function isAllowedEndpoint(endpoint: URL, origins: string[]): boolean {
  if (endpoint.username || endpoint.password) return false;
  return origins.some((origin) => {
    const [scheme, suffix] = origin.split('*');
    return suffix === undefined
      ? endpoint.origin === origin
      : endpoint.origin.startsWith(scheme ?? '') && endpoint.origin.endsWith(suffix);
  });
}

function checkKeys({ p256dh, auth }: PushSubscription['keys']): void {
  try {
    ECDH.convertKey(p256dh, CURVE, 'base64url');
  } catch {
    throw notificationRefusals.push_keys_invalid();
  }
  if (Buffer.from(auth, 'base64url').length < 16) throw notificationRefusals.push_keys_invalid();
}

/** Standard Web Push: RFC 8030, 8291 and 8292. */
export function createPush(platform: Platform, account: Account): Push {
  const { db, signer, url } = platform;
  const { pushOrigins } = platform.settings(notificationsSettings);

  // From the site's secret, so that every process has the same pair and none is stored.
  const privateKey = signer.digest('web push', 'key');
  const pair = createECDH(CURVE);
  pair.setPrivateKey(privateKey, 'base64url');
  const publicKey = pair.getPublicKey('base64url');
  const vapidDetails = {
    subject: `mailto:no-reply@${new URL(url).hostname}`,
    publicKey,
    privateKey,
  };

  const subscribe: Push['subscribe'] = async ({ user, loginId }, { endpoint, keys }) => {
    const address = new URL(endpoint);
    if (!isAllowedEndpoint(address, pushOrigins))
      throw notificationRefusals.push_service_unknown({ host: address.host });
    checkKeys(keys);
    const id = fingerprint(endpoint);
    const row = { id, user_id: user.id, login_id: loginId, endpoint, ...keys };
    await db.transaction(async (tx) => {
      await account.updateSettings(tx, user.id, { followed_web: '1' });
      await tx.deleteFrom('push_subscriptions').where('login_id', '=', loginId).execute();
      await tx
        .insertInto('push_subscriptions')
        .values(row)
        .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
        .execute();
    });
    return id;
  };

  account.router.handle(notificationRoutes.pushKey, () => ({ ...OK, publicKey }));

  account.router.handle(notificationRoutes.subscribe, async ({ visitor, body }) => {
    if (body.subscription) return { ...OK, player_id: await subscribe(visitor, body.subscription) };
    const known = await db.root
      .selectFrom('push_subscriptions')
      .select('id')
      .where('id', '=', body.player_id ?? '')
      .where('login_id', '=', visitor.loginId)
      .executeTakeFirst();
    return { ...OK, player_id: known?.id ?? null };
  });

  account.router.handle(notificationRoutes.stopPush, async ({ visitor }) => {
    await db.root
      .deleteFrom('push_subscriptions')
      .where('login_id', '=', visitor.loginId)
      .execute();
    return OK;
  });

  return {
    subscribe,
    async send(id, text) {
      const found = await db.root
        .selectFrom('push_subscriptions')
        .select(['endpoint', 'p256dh', 'auth'])
        .where('id', '=', id)
        .executeTakeFirst();
      if (!found) return;
      const { endpoint, ...keys } = found;
      const request = generateRequestDetails({ endpoint, keys }, text, {
        vapidDetails,
        TTL: TTL_SECONDS,
      });
      const { ok, status, body } = await fetch(endpoint, {
        method: 'POST',
        headers: request.headers,
        body: request.body,
        redirect: 'manual',
        signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
      });
      await body?.cancel();
      if (status === 404 || status === 410)
        await db.root.deleteFrom('push_subscriptions').where('id', '=', id).execute();
      else if (!ok) throw new Error(`The push service answered ${status}.`);
    },
  };
}
