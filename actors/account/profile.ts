import type { Command } from '#actors/shell/action.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { ownProfileRoutes } from '#protocol/account/profile-routes.ts';
import type { RequestOf } from '#protocol/route.ts';

export const saveProfile: Command<RequestOf<typeof ownProfileRoutes.save>, void> = async (
  app,
  request,
) => {
  const { user } = await app.api(ownProfileRoutes.save, request);
  const known = app.identity();
  const { values: settings } = app.settings.getSnapshot().context;
  app.auth.send({
    type: 'auth.identified',
    identity: { ...known, settings, user: { ...known.user, ...user } },
  });
};

export const loadLinks = loaderOf(ownProfileRoutes.links);
export const linkAccount = commandOf(ownProfileRoutes.link, { changesIdentity: true });
export const unlinkAccount = commandOf(ownProfileRoutes.unlink, { changesIdentity: true });
