import { createActor, fromPromise, waitFor, type Actor } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { recall, remember } from '#actors/shell/storage.ts';
import { pushMachine, type PushFacts } from '#machines/notifications/push.machine.ts';
import { notificationRoutes } from '#protocol/notifications/routes.ts';

export type PushActor = Actor<typeof pushMachine>;

const WORKER = '/push-worker.js';
const bytesOf = (base64url: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), (c) =>
    c.charCodeAt(0),
  );

async function subscribe(key: Uint8Array<ArrayBuffer>): Promise<PushSubscription> {
  await navigator.serviceWorker.register(WORKER);
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  // The site's key changes with its secret.
  if (old && new Uint8Array(old.options.applicationServerKey ?? []).join() !== key.join())
    await old.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

function bindPush(app: App): typeof pushMachine {
  return pushMachine.provide({
    actors: {
      inspect: fromPromise((): Promise<PushFacts> => {
        const isSupported = 'serviceWorker' in navigator && 'PushManager' in window;
        const wasSwitchedOff = recall('push.off') === true;
        return Promise.resolve({
          permission: isSupported ? Notification.permission : 'unsupported',
          isWanted:
            app.settings.getSnapshot().context.values.followed_web === '1' && !wasSwitchedOff,
          wasSwitchedOff,
          sinceSyncMs: Date.now() - Number(recall('push.syncedAt')),
        });
      }),
      register: fromPromise(async () => {
        if ((await Notification.requestPermission()) !== 'granted') return { isAllowed: false };
        const { publicKey } = await app.api(notificationRoutes.pushKey, {});
        const { endpoint = '', keys: { p256dh = '', auth = '' } = {} } = (
          await subscribe(bytesOf(publicKey))
        ).toJSON();
        await app.api(notificationRoutes.subscribe, {
          body: { subscription: { endpoint, keys: { p256dh, auth } } },
        });
        remember('push.off', false);
        remember('push.syncedAt', Date.now());
        return { isAllowed: true };
      }),
      unregister: fromPromise(async () => {
        await app.api(notificationRoutes.stopPush, {});
        remember('push.off', true);
        const worker = await navigator.serviceWorker.getRegistration(WORKER);
        await (await worker?.pushManager.getSubscription())?.unsubscribe();
      }),
    },
  });
}

let running: PushActor | undefined;

/** The tab's one push chart. It lasts as long as the login. */
export function pushOf(app: App): PushActor {
  if (running) return running;
  const actor = (running = createActor(bindPush(app), { inspect: app.inspect }).start());
  const stopListening = app.onIdentity((identity, previous) => {
    if (identity.user.id === previous.user.id) return;
    // The subscription ended with the login, so the next one must sync at once.
    remember('push.syncedAt', 0);
    stopListening();
    actor.stop();
    running = undefined;
  });
  return actor;
}

/** Call it right after a follow, while the browser still counts the press. */
export async function offerPush(app: App): Promise<void> {
  const push = pushOf(app);
  await waitFor(push, (snapshot) => !snapshot.hasTag('busy'));
  push.send({ type: 'model.followed' });
}
