import type { ListedRoom, ListingPage } from '#protocol/browse/routes.ts';
import { isLive } from '#protocol/browse/rules.ts';
import type { StatusUpdate } from '#protocol/room/status.ts';

/**
 * The grid's two sections. So that nothing moves under the pointer, a card on the live shelf keeps
 * its place whatever happens to its room, and newcomers go to the end.
 */
export interface Shelves {
  live: ListedRoom[];
  offline: ListedRoom[];
  /** A list with an order of its own has every card on the first shelf. */
  isOne?: boolean;
}

export const EMPTY_SHELVES: Shelves = { live: [], offline: [] };

export const roomsOn = ({ live, offline }: Shelves): ListedRoom[] => [...live, ...offline];

export const arrange = ({ userList, layout }: ListingPage): Shelves =>
  shelve({ ...EMPTY_SHELVES, isOne: layout !== 'rooms' }, userList);

export function shelve(shelves: Shelves, rooms: ListedRoom[]): Shelves {
  const byId = (shelf: ListedRoom[]): Map<number, ListedRoom> =>
    new Map(shelf.map((room) => [room.id, room]));
  const [live, offline] = [byId(shelves.live), byId(shelves.offline)];
  for (const room of rooms) {
    if (shelves.isOne || live.has(room.id) || isLive(room.status)) {
      live.set(room.id, room);
      offline.delete(room.id);
    } else offline.set(room.id, room);
  }
  return { ...shelves, live: [...live.values()], offline: [...offline.values()] };
}

/** Takes in the listing's top again. If that is all of it, rooms that it lacks have been closed. */
export function restock(shelves: Shelves, { userList, totalCount }: ListingPage): Shelves {
  const listed = new Set(userList.map(({ id }) => id));
  const stays = ({ id }: ListedRoom): boolean => userList.length < totalCount || listed.has(id);
  return shelve(
    { ...shelves, live: shelves.live.filter(stays), offline: shelves.offline.filter(stays) },
    userList,
  );
}

export function applyStatus(shelves: Shelves, update: StatusUpdate): Shelves {
  const room = roomsOn(shelves).find(({ id }) => id === update.id);
  if (!room) return shelves;
  const { status, viewers, subject: subjectText } = update;
  const thumbUrl = room.isStill ? null : update.thumb_small;
  // The time that we hold is from before this broadcast. The next refresh brings the true one.
  const lastOnlineAt = isLive(room.status) ? null : room.lastOnlineAt;
  return shelve(shelves, [{ ...room, status, viewers, subjectText, thumbUrl, lastOnlineAt }]);
}
