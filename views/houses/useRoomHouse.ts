import { loadRoomHouse } from '#actors/houses/calls.ts';
import { houseEvents } from '#protocol/houses/events.ts';
import type { houseRoutes } from '#protocol/houses/routes.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { useRoomEvent } from '../room/useRoom.ts';
import { useResource } from '../shell/useResource.ts';

/** The house that the open room is a camera in. */
export function useRoomHouse(username: string): ResponseOf<typeof houseRoutes.ofRoom> | undefined {
  const { data, reload } = useResource(loadRoomHouse, { params: { username } });
  useRoomEvent(houseEvents.status, reload);
  return data;
}
