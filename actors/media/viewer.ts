import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { viewerMachine } from '#machines/media/viewer.machine.ts';
import type { OpenedMedia } from '#protocol/media/records.ts';
import { mediaRoutes } from '#protocol/media/routes.ts';

export function bindViewer(app: App): typeof viewerMachine {
  return viewerMachine.provide({
    actors: {
      loadMedia: fromPromise<OpenedMedia | null, { id: number }>(
        async ({ input, signal }) =>
          (await app.api(mediaRoutes.get, { params: input, signal })).media,
      ),
    },
  });
}
