import type { CurrentUser } from '#protocol/account/user.ts';
import { studioEvents } from '#protocol/studios/events.ts';
import type { User } from '#server/account/index.ts';
import { HOUR } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { Stream } from '#server/stream/index.ts';
import { serveContracts } from './contract-routes.ts';
import { createContracts, type Contracts, type StudioParts } from './contracts.ts';
import { serveDesk } from './desk.ts';
import { postOf, staffOf } from './posts.ts';
import { addStudio, serveStructure } from './structure.ts';

export { studioOwnedBy } from './posts.ts';
export { studiosMigrations } from './tables.ts';

/** Who is in which studio is the view `studio_models`. */
export interface Studios extends Pick<Contracts, 'invite' | 'advance'> {
  add: typeof addStudio;
}

const placeOf = (db: Reader, modelId: number) =>
  db.selectFrom('studio_models').selectAll().where('model_id', '=', modelId).executeTakeFirst();

async function describeStudios(db: Reader, user: User): Promise<Partial<CurrentUser>> {
  const post = await postOf(db, user);
  const place = user.type === 'model' ? await placeOf(db, user.id) : undefined;
  const isOwner = post?.substudioId === null;
  const roles = {
    is_studio_owner: isOwner,
    is_substudio_manager: post !== undefined && !isOwner,
    is_aj_studio_super_admin: isOwner && post.studio.is_partner,
  };
  const studioId = place?.studio_id ?? post?.studio.id;
  if (studioId === undefined) return roles;

  const family = await db
    .selectFrom('studios')
    .selectAll()
    .where((eb) => eb('id', '=', studioId).or('parent_id', '=', studioId))
    .execute();
  const studio = family.find(({ id }) => id === studioId);
  const substudioId = place ? place.substudio_id : post?.substudioId;
  return {
    ...roles,
    studio: studio && {
      ...studio,
      is_aj_studio: studio.is_partner,
      is_master_studio: family.length > 1,
    },
    substudio: family.find(({ id }) => id === substudioId) ?? null,
  };
}

export function createStudios(parts: StudioParts & { stream: Stream }): Studios {
  const { platform, account, stream } = parts;
  const contracts = createContracts(parts);
  platform.jobs.every(HOUR, 'unanswered studio offers', contracts.lapseOverdue);
  account.extendIdentity(async (db, { user }) =>
    user ? { user: await describeStudios(db, user) } : {},
  );

  stream.onStatusChange(async (tx, { id, username }, { status }) => {
    const place = await placeOf(tx, id);
    if (!place) return;
    const studio_models = [{ username, status }];
    for (const userId of await staffOf(tx, place)) {
      platform.outbox.publish(tx, channels.user(userId), studioEvents.models, { studio_models });
    }
  });

  serveStructure(parts);
  serveContracts(parts, contracts);
  serveDesk(parts);
  return { add: addStudio, invite: contracts.invite, advance: contracts.advance };
}
