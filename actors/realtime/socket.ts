import { fromCallback, fromPromise, type EventObject } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { BACKOFF_MS, type BrowserEvent } from '#machines/realtime/socket.ts';
import type { Identity } from '#protocol/account/user.ts';
import { bindWire } from './wire.ts';

const RENEWAL_LIMIT_MS = 20_000;

/** What the server's answer to `v3.authorize` depends on. */
const standingOf = ({ user }: Identity): string =>
  `${user.id} ${user.suspension_date} ${user.ageVerification.required}`;

function bindBrowser(app: App) {
  return fromCallback<EventObject, { room: string }>(({ input: { room }, sendBack }) => {
    const send: (event: BrowserEvent) => void = sendBack;
    const { firstFrom, firstTo } = BACKOFF_MS;
    const announce = ({ user }: Identity): void =>
      send({
        type: 'identity.changed',
        isStreamer: room
          ? user.username.toLowerCase() === room.toLowerCase()
          : user.type === 'model',
        firstBackoffMs: Math.round(firstFrom + Math.random() * (firstTo - firstFrom)),
      });
    const onOffline = (): void => send({ type: 'network.lost' });
    const onOnline = (): void => send({ type: 'network.restored' });

    announce(app.identity());
    const stopHearing = app.onIdentity((now, before) => {
      if (standingOf(now) !== standingOf(before)) announce(now);
    });
    addEventListener('offline', onOffline);
    addEventListener('online', onOnline);
    return () => {
      stopHearing();
      removeEventListener('offline', onOffline);
      removeEventListener('online', onOnline);
    };
  });
}

/** Fetching the identity again brings a new token, and tells the page if the login has ended. */
function bindRenewal(app: App) {
  return fromPromise<void, void>(
    ({ signal }) =>
      new Promise((resolve, reject) => {
        const timer = setTimeout(() => finish(new Error('No new token came.')), RENEWAL_LIMIT_MS);
        const stopHearing = app.onIdentity(() => finish());
        function finish(failure?: Error): void {
          clearTimeout(timer);
          stopHearing();
          if (failure) reject(failure);
          else resolve();
        }
        signal.addEventListener('abort', () => finish());
        app.auth.send({ type: 'auth.reload' });
      }),
  );
}

/** The actors that both socket charts run. */
export const socketActors = (app: App) => ({
  browser: bindBrowser(app),
  wire: bindWire(app),
  renewToken: bindRenewal(app),
});
