import type { Command } from '#actors/shell/action.ts';
import type { App } from '#actors/shell/app.ts';
import type { Loader } from '#actors/shell/resource.ts';
import { isLoggedIn } from '#protocol/account/rules.ts';
import {
  followRoutes,
  historyRoutes,
  homeRoutes,
  likeRoutes,
} from '#protocol/browse/member-routes.ts';
import { Refusal } from '#protocol/refusal.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { clearGuestHistory } from './visitor.ts';

/** For a button that has no room to explain a failure itself. */
const toasting = <Output>(app: App, call: Promise<Output>): Promise<Output> =>
  call.catch((error: unknown) => {
    app.toastFailure(error);
    throw error;
  });

export const setFollowing: Command<
  { username: string; isOn: boolean },
  ResponseOf<typeof followRoutes.follow>
> = async (app, { username, isOn }) => {
  const route = isOn ? followRoutes.follow : followRoutes.unfollow;
  const answer = await toasting(app, app.api(route, { params: { username } }));
  app.auth.send({ type: 'auth.reload' });
  if (isOn) void import('#actors/notifications/push.ts').then(({ offerPush }) => offerPush(app));
  return answer;
};

export const likeModel: Command<string, ResponseOf<typeof likeRoutes.like>> = (app, username) =>
  toasting(app, app.api(likeRoutes.like, { params: { username } }));

/** For the swipe feed, where the day's like goes along with one that only the viewer sees. */
export const likeQuietly: Command<string> = (app, username) =>
  app.api(likeRoutes.like, { params: { username } });

export const loadMostLiked: Loader<ResponseOf<typeof likeRoutes.mostLiked>> = (app, _, signal) =>
  app.api(likeRoutes.mostLiked, { signal });

export const clearHistory: Command = async (app) => {
  clearGuestHistory();
  if (isLoggedIn(app.identity().user)) await toasting(app, app.api(historyRoutes.clear, {}));
};

export const loadCustomHome: Loader<
  ResponseOf<typeof homeRoutes.custom>,
  { genderHide: string }
> = (app, { genderHide }, signal) =>
  app.api(homeRoutes.custom, { signal, query: { 'gender-hide': genderHide } });

export const loadHomeSections: Loader<ResponseOf<typeof homeRoutes.sections>, string> = (
  app,
  genderHide,
  signal,
) => app.api(homeRoutes.sections, { signal, query: { 'gender-hide': genderHide } });

export const saveHomeSections: Command<string[]> = async (app, sectionList) => {
  await app.api(homeRoutes.save, { body: { sectionList } }).catch((error: unknown) => {
    const text = error instanceof Refusal ? error.message : { key: 'discover:home.failed' };
    app.toast({ appearance: 'error', text });
    throw error;
  });
  app.toast({ appearance: 'success', text: { key: 'discover:home.saved' } });
};
