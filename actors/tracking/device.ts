import type { App, Unsubscribe } from '#actors/shell/app.ts';
import type { TrackingConfig } from '#protocol/tracking/config.ts';
import { deviceFaultOf } from '#protocol/tracking/rules.ts';
import { countEvent } from './calls.ts';
import { keptDevice } from './kept.ts';

const TIMEOUT_MS = 3000;

type Service = NonNullable<TrackingConfig['fingerprint']>;

interface Agent {
  get: (options: { timeout: number }) => Promise<{ visitor_id?: string }>;
}
interface AgentModule {
  start: (options: { endpoints: string }) => Agent | Promise<Agent>;
}

const fault = (code: string): Error => Object.assign(new Error(code), { code });

async function identify({ scriptUrl, apiUrl }: Service): Promise<string | undefined> {
  const loading = import(/* @vite-ignore */ scriptUrl) as Promise<AgentModule>;
  const { start } = await loading.catch(() => Promise.reject(fault('script_load_fail')));
  const agent = await start({ endpoints: apiUrl });
  return (await agent.get({ timeout: TIMEOUT_MS })).visitor_id;
}

/** The limit covers the script's download too. */
const identifyInTime = (service: Service): Promise<string | undefined> =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(fault('client_timeout')), TIMEOUT_MS);
    void identify(service)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });

/** Looks a member's device up in the background. The shop uses what is there, and never waits. */
export function trackDevice(app: App, { fingerprint }: TrackingConfig): Unsubscribe {
  let isStopped = false;
  let lastTry = -Infinity;

  function look(): void {
    const { type, isOnVpn } = app.identity().user;
    if (!fingerprint || type === 'guest' || (isOnVpn && !fingerprint.isForced)) return;
    const cacheMs = fingerprint.cacheSeconds * 1000;
    if (keptDevice.read() || Date.now() - lastTry < cacheMs) return;
    lastTry = Date.now();
    identifyInTime(fingerprint).then(
      (id) => id && !isStopped && keptDevice.write(id, cacheMs),
      (error: unknown) => countEvent(app, deviceFaultOf(error)),
    );
  }

  look();
  const stop = app.onIdentity(look);
  return () => {
    isStopped = true;
    stop();
  };
}
