import { openRemedy } from '#actors/billing/remedy.ts';
import type { Command } from '#actors/shell/action.ts';
import type { App, Unsubscribe } from '#actors/shell/app.ts';
import type { Loader } from '#actors/shell/resource.ts';
import { fanclubEvents } from '#protocol/fanclubs/events.ts';
import {
  fanclubRoutes,
  type ClubPage,
  type ClubSettings,
  type Fan,
  type FanMembership,
  type FanPost,
} from '#protocol/fanclubs/routes.ts';
import type { FanLevel } from '#protocol/fanclubs/rules.ts';
import type { RequestOf } from '#protocol/route.ts';

type Paged = { username: string; page: number };
type BodyOf<Name extends 'join' | 'change'> = { username: string } & RequestOf<
  (typeof fanclubRoutes)[Name]
>['body'];

export const loadClub: Loader<ClubPage, string> = (app, username, signal) =>
  app.api(fanclubRoutes.page, { params: { username }, signal });

export const loadPosts: Loader<{ posts: FanPost[]; total: number }, Paged> = (
  app,
  { username, page },
  signal,
) => app.api(fanclubRoutes.posts, { params: { username }, query: { page }, signal });

export const loadFans: Loader<{ fans: Fan[]; total: number }, Paged> = (
  app,
  { username, page },
  signal,
) => app.api(fanclubRoutes.fans, { params: { username }, query: { page, profile: '1' }, signal });

export const loadMemberships: Loader<FanMembership[]> = async (app, _, signal) =>
  (await app.api(fanclubRoutes.mine, { signal })).memberships;

export const loadOwnClub: Loader<ClubSettings> = async (app, _, signal) =>
  (await app.api(fanclubRoutes.settings, { signal })).club;

export const join: Command<BodyOf<'join'>> = (app, { username, ...body }, idempotencyKey) =>
  app
    .api(fanclubRoutes.join, { params: { username }, body, idempotencyKey })
    .catch((error: unknown) => {
      openRemedy(app, error, body.expected_price);
      throw error;
    });

export const changeMembership: Command<BodyOf<'change'>> = (app, { username, ...body }) =>
  app.api(fanclubRoutes.change, { params: { username }, body });

export const saveClub: Command<ClubSettings> = (app, body) => app.api(fanclubRoutes.save, { body });

export const publishPost: Command<{ level: FanLevel; text: string }> = (
  app,
  body,
  idempotencyKey,
) => app.api(fanclubRoutes.publish, { body, idempotencyKey });

export const removePost: Command<number> = (app, id) =>
  app.api(fanclubRoutes.removePost, { params: { id } });

export const thumbPost: Command<{ id: number; isThumbed: boolean }> = (app, { id, isThumbed }) =>
  app.api(fanclubRoutes.thumb, { params: { id }, body: { isThumbed } });

/** What a fan hears on any page. */
export function followClubs(app: App): Unsubscribe {
  const stops = [
    app.onLobbyEvent(fanclubEvents.subscriber, () => app.auth.send({ type: 'auth.reload' })),
    app.onLobbyEvent(fanclubEvents.error, ({ error }) =>
      app.toast({ appearance: 'error', text: error }),
    ),
    app.onLobbyEvent(fanclubEvents.streamPrivate, ({ modelUsername: name, isPrivate }) => {
      if (isPrivate)
        app.toast({
          appearance: 'info',
          text: { key: 'shell:toasts.fanPrivate', values: { name } },
        });
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
