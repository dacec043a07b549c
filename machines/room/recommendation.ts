import type { ListedRoom } from '#protocol/browse/routes.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import type { OfflineGroup } from './chat-page.machine.ts';

/** The live room that an offline one offers instead. `live` is in rank order. */
export function recommend(
  group: OfflineGroup,
  live: ListedRoom[],
  { gender, tagListNew }: Pick<RoomRecord['user'], 'gender' | 'tagListNew'>,
): ListedRoom | undefined {
  const choices = {
    a: live[0],
    b: live.find((room) => room.gender === gender),
    c: live.find((room) => room.tagList.some((tag) => tagListNew.includes(tag))),
    d: live.at(-1),
  };
  return choices[group] ?? live[0];
}
