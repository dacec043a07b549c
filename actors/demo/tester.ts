import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { testerMachine } from '#machines/demo/tester.machine.ts';
import { demoRoutes } from '#protocol/demo/routes.ts';

export function bindTester(app: App) {
  return testerMachine.provide({
    actors: {
      readDemo: fromPromise(async ({ signal }) => {
        const [controls, { mails }] = await Promise.all([
          app.api(demoRoutes.controls, { signal }),
          app.api(demoRoutes.mail, { signal }),
        ]);
        return { controls, mails };
      }),
      adjust: fromPromise(async ({ input: { control, body } }) => {
        await app.api(demoRoutes[control], { body });
      }),
      resetDemo: fromPromise(async () => {
        await app.api(demoRoutes.reset, {});
      }),
    },
    actions: {
      toastDone: () => app.toast({ appearance: 'success', text: { key: 'demo:done' } }),
      toastFailure: (_, { error }) => app.toastFailure(error),
      reloadPage: () => app.reloadPage(),
    },
  });
}
