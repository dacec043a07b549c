import escapeHtml from 'escape-html';
import { iso31661Alpha2ToAlpha3 } from 'iso-3166';
import { sql } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import type { Identity } from '#protocol/account/user.ts';
import {
  NETWORKS,
  profileRoutes,
  SOCIAL_ADDRESSES,
  type Profile,
} from '#protocol/browse/profile-routes.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { linkedUsers, settingsOf, type User, type Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { countFollowers } from './follows.ts';
import { likesOf } from './likes.ts';
import type { Rooms } from './lists/query.ts';
import type { BrowseParts } from './parts.ts';
import { readProfile, writeProfile } from './profile-store.ts';
import { approvedTags } from './tags.ts';

const DESCRIPTION_LENGTH = 160;

export function roomSeoOf({ display_name: name, bio }: User): NonNullable<RoomRecord['seo']> {
  const paragraphs = bio.split(/\n+/).filter((line) => line.trim());
  const description = `Watch ${name} live on cam and chat for free. ${paragraphs.join(' ')}`;
  return {
    title: `${name}’s live cam`,
    description: [...description].slice(0, DESCRIPTION_LENGTH).join('').trim(),
    h1: name,
    fullBioHtml: paragraphs.map((line) => `<p>${escapeHtml(line)}</p>`).join(''),
  };
}

function socialMediaOf({ links }: Profile): Identity['socialMedia'] {
  const entries = NETWORKS.map((network) => {
    const link = links.find((one) => one.network === network);
    if (!link) return [network, null];
    const { handle: username, streamIcon } = link;
    return [
      network,
      { url: SOCIAL_ADDRESSES[network] + username, handle: `@${username}`, username, streamIcon },
    ];
  });
  return Object.fromEntries(entries) as Identity['socialMedia'];
}

export function serveProfiles(parts: BrowseParts, rooms: Rooms): void {
  const { platform, account, access, room, moderation } = parts;
  const { db, clock } = platform;

  account.extendIdentity(async (reader, { user }) => {
    if (user?.type !== 'model') return {};
    const profile = await readProfile(reader, user);
    return { languageList: profile.languageList, socialMedia: socialMediaOf(profile) };
  });
  room.extendSettings(async (reader, model) => ({
    followEnabled: (await readProfile(reader, model)).followEnabled,
  }));

  /** A member's account is never among them, as it has no room. */
  async function linkedRoomsOf(reader: Reader, visitor: Visitor, model: User): Promise<string[]> {
    const showsLinks = (user: User): boolean => settingsOf(user).hide_linked_accounts === 'NO';
    const names: string[] = [];
    for (const other of showsLinks(model) ? await linkedUsers(reader, model) : [])
      if (showsLinks(other) && !(await access.denial(reader, visitor, other, 'page')))
        names.push(other.username);
    return names;
  }

  // The setting `twitter` and the profile's link are two ways to say one thing.
  account.onSettingsChange(async (tx, user, { twitter }) => {
    if (!twitter || user.type !== 'model') return;
    const { links: before } = await readProfile(tx, user);
    const known = before.find(({ network }) => network === 'twitter');
    const handle = twitter.is_enabled ? twitter.username : undefined;
    if (known?.handle === handle) return;
    const links = before.filter((link) => link !== known);
    if (handle) links.push({ network: 'twitter', handle, streamIcon: known?.streamIcon ?? false });
    await writeProfile(tx, account, user.id, { links });
  });

  room.extendRecord(async (reader, visitor, model) => ({
    linkedRooms: await linkedRoomsOf(reader, visitor, model),
    seo: roomSeoOf(model),
    socialMedia: socialMediaOf(await readProfile(reader, model)),
  }));

  account.router.handle(profileRoutes.bio, async ({ visitor, params }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'page');
    const [listed] = await rooms.page(visitor, { where: [sql`users.id = ${model.id}`] }, 1);
    if (!listed) throw accessRefusals.room_not_found();
    return {
      ...OK,
      room: listed,
      profile: await readProfile(db.root, model),
      followerCount: (await countFollowers(db.root, model.id)).countTotal,
      ...(await likesOf(db.root, clock, model.id, visitor.user?.id)),
    };
  });

  const describeOwn = async (model: User) => ({
    ...OK,
    profile: await readProfile(db.root, model),
    approvedTagSlugs: await approvedTags(db.root),
  });

  account.router.handle(profileRoutes.own, ({ visitor }) => describeOwn(visitor.user));

  account.router.handle(profileRoutes.save, async ({ visitor, body }) => {
    if (body.country && !(body.country in iso31661Alpha2ToAlpha3))
      throw shellRefusals.invalid_request({
        field: 'country',
        reason: 'country: no country has this code',
      });
    const links = body.links?.map(({ handle }) => handle);
    await moderation.screenText(db.root, { bio: body.bio, tags: body.tags, links });
    return describeOwn(
      await db.transaction(async (tx) => {
        const model = await writeProfile(tx, account, visitor.user.id, body);
        await room.settingsChanged(tx, model);
        return model;
      }),
    );
  });
}
