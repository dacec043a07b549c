import type { App } from '#actors/shell/app.ts';
import { loaderOf } from '#actors/shell/calls.ts';
import { trackingRoutes, type TrackedEvent } from '#protocol/tracking/routes.ts';

export const loadAnalytics = loaderOf(trackingRoutes.report);

/** A lost count is of no concern to the visitor. */
export function countEvent(app: App, event: TrackedEvent, ms?: number): void {
  app.api(trackingRoutes.event, { body: { event, ms }, keepalive: true }).catch(() => {});
}
