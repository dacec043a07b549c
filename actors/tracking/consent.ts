import { fromCallback, type EventObject } from 'xstate';
import { stopAll } from '#actors/room/socket.ts';
import type { App, Unsubscribe } from '#actors/shell/app.ts';
import { consentMachine } from '#machines/tracking/consent.machine.ts';
import type { TrackingConfig } from '#protocol/tracking/config.ts';
import { purposesOf, type Purpose } from '#protocol/tracking/rules.ts';
import { trackAdvertising } from './advertising.ts';
import { trackDevice } from './device.ts';
import { eraseAllBut, keptAnswer } from './kept.ts';
import { trackStatistics } from './statistics.ts';

const ANSWER_MS = 182 * 24 * 60 * 60 * 1000;

const TRACKERS: Record<Purpose, (app: App, config: TrackingConfig) => Unsubscribe> = {
  statistics: trackStatistics,
  advertising: trackAdvertising,
  device: trackDevice,
};

/** A purpose that is new to the visitor is asked about. Global Privacy Control is a refusal. */
export function allowedOf(purposes: Purpose[]): Purpose[] | undefined {
  const answer = keptAnswer.read();
  if (purposes.every((purpose) => answer?.[purpose] !== undefined))
    return purposes.filter((purpose) => answer?.[purpose]);
  return 'globalPrivacyControl' in navigator && navigator.globalPrivacyControl ? [] : undefined;
}

/** Hears the answers that the visitor gives in other tabs. */
export function onAnswer(purposes: Purpose[], listener: (allowed: Purpose[]) => void): Unsubscribe {
  function hear({ key }: StorageEvent): void {
    if (key === 'footlight.consent') listener(allowedOf(purposes) ?? []);
  }
  addEventListener('storage', hear);
  return () => removeEventListener('storage', hear);
}

export function bindConsent(app: App, config: TrackingConfig): typeof consentMachine {
  return consentMachine.provide({
    actors: {
      track: fromCallback<EventObject, Purpose[]>(({ input }) =>
        stopAll(input.map((purpose) => TRACKERS[purpose](app, config))),
      ),
    },
    actions: {
      keep(_, { allowed }) {
        const asked = purposesOf(config, location.hostname);
        const answers = asked.map((purpose) => [purpose, allowed.includes(purpose)] as const);
        keptAnswer.write(Object.fromEntries(answers), ANSWER_MS);
        eraseAllBut(allowed);
      },
    },
  });
}
