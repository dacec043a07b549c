import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { avatarMachine, type ChosenFile } from '#machines/media/avatar.machine.ts';
import { avatarRoutes, type ProfilePicture } from '#protocol/media/upload-routes.ts';

export const loadAvatar = loaderOf(avatarRoutes.own);
export const removeAvatar = commandOf(avatarRoutes.remove, { changesIdentity: true });

export function bindAvatar(app: App, use: ProfilePicture): typeof avatarMachine {
  return avatarMachine.provide({
    actors: {
      sendAvatar: fromPromise<unknown, { file: ChosenFile | undefined }>(({ input }) => {
        const form = new FormData();
        form.append('file', input.file as File);
        return app.api(avatarRoutes.upload, { query: { use }, form });
      }),
    },
  });
}
