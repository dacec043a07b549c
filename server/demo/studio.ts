import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import { demoRoutes } from '#protocol/demo/routes.ts';
import type { ResponseOf } from '#protocol/route.ts';
import type { App } from '#server/app.ts';
import { CLIENT_FOLDER } from '#server/platform/build.ts';
import { onChartStep } from '#server/platform/step.ts';

const STUDIO_FOLDER = join(CLIENT_FOLDER, '../studio');
const KEPT_STEPS = 200;

/** Serves the statechart studio, and the steps of the server's charts for its live view. */
export async function serveStudio({ platform, http, account }: App): Promise<void> {
  const steps: ResponseOf<typeof demoRoutes.chartSteps>['steps'] = [];
  const stopWatching = onChartStep((step) => {
    steps.push({ ...step, n: (steps.at(-1)?.n ?? 0) + 1 });
    if (steps.length <= KEPT_STEPS) return;
    // A quiet chart keeps its last step, however busy the others are.
    const superseded = steps.findIndex(
      (old, index) => steps.findLastIndex(({ chart }) => chart === old.chart) > index,
    );
    steps.splice(superseded, 1);
  });
  platform.lifecycle.onStop(stopWatching);
  account.router.handle(demoRoutes.chartSteps, ({ query: { after = 0 } }) => ({
    steps: steps.filter(({ n }) => n > after),
  }));

  if (!existsSync(STUDIO_FOLDER)) return;
  await http.register(fastifyStatic, {
    root: STUDIO_FOLDER,
    prefix: '/statecharts',
    redirect: true,
    decorateReply: false,
    schemaHide: true,
  });
}
