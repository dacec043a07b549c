import type { Command } from '#actors/shell/action.ts';
import type { Loader } from '#actors/shell/resource.ts';
import { profileRoutes, type Profile } from '#protocol/browse/profile-routes.ts';
import { browseRefusals } from '#protocol/browse/refusals.ts';
import { tagRoutes } from '#protocol/browse/tag-routes.ts';
import type { ResponseOf } from '#protocol/route.ts';

const TYPING_PAUSE_MS = 120;

export type TagIndex = Pick<ResponseOf<typeof tagRoutes.list>, 'tag_list' | 'combo' | 'tag_count'>;
export type Bio = ResponseOf<typeof profileRoutes.bio>;
export type OwnProfile = ResponseOf<typeof profileRoutes.own>;

export const loadTags: Loader<TagIndex, { gender: string; page: string; sort: string }> = (
  app,
  { gender, ...query },
  signal,
) =>
  app.api(tagRoutes.list, { params: { gender }, query, signal }).catch((error: unknown) => {
    if (browseRefusals.list_not_found.is(error)) return { tag_list: [], combo: [], tag_count: 0 };
    throw error;
  });

/** The next key cancels it, so only a pause in typing reaches the server. */
export const loadSuggestions: Loader<ResponseOf<typeof tagRoutes.suggest>, string> = async (
  app,
  q,
  signal,
) => {
  await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
  const hidden = app.settings.getSnapshot().context.values.browse_gender_hide;
  return app.api(tagRoutes.suggest, { query: { q, 'gender-hide': hidden }, signal });
};

export const loadBio: Loader<Bio, string> = (app, username, signal) =>
  app.api(profileRoutes.bio, { params: { username }, signal });

export const loadOwnProfile: Loader<OwnProfile> = (app, _, signal) =>
  app.api(profileRoutes.own, { signal });

export const saveProfile: Command<Profile> = async (app, body) => {
  await app.api(profileRoutes.save, { body });
  app.auth.send({ type: 'auth.reload' });
  app.toast({ appearance: 'success', text: { key: 'profile:editor.saved' } });
};
