import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { creditWatchMachine } from '#machines/billing/credit-watch.machine.ts';
import { spendingRoutes } from '#protocol/billing/spending-routes.ts';

export function bindCreditWatch(app: App): typeof creditWatchMachine {
  return creditWatchMachine.provide({
    actors: {
      fetchCredit: fromPromise<number, void>(
        async ({ signal }) => (await app.api(spendingRoutes.dailyLimit, { signal })).avail,
      ),
    },
    actions: { warn: () => app.openModal({ name: 'dailyLowLimit' }) },
  });
}
