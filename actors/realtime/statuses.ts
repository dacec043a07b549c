import { lobbyEvents } from '#protocol/realtime/events.ts';
import { lobbyRequests } from '#protocol/realtime/requests.ts';
import { statusUpdate, type StatusUpdate } from '#protocol/room/status.ts';
import { onSocketEvent, sendOn, whenJoined, type SocketRef } from './events.ts';

export interface StatusListener {
  onUpdate: (update: StatusUpdate) => void;
  /** Updates were lost in a long outage, so whatever lists rooms should load them again. */
  onGap: () => void;
}

const followerCounts = new WeakMap<SocketRef, number>();

/** Follows every room's status, across reconnections, until the returned function is called. */
export function followRoomStatuses(
  lobby: SocketRef,
  { onUpdate, onGap }: StatusListener,
): () => void {
  let cursor: number | undefined;
  const addFollowers = (count: number): unknown =>
    followerCounts.set(lobby, (followerCounts.get(lobby) ?? 0) + count);

  addFollowers(1);
  const stops = [
    onSocketEvent(lobby, lobbyEvents.statusStarted, (started) => {
      if (cursor !== undefined && started.cursor !== cursor && !started.resumed) onGap();
      cursor = started.cursor;
    }),
    onSocketEvent(lobby, statusUpdate, (update, { seq }) => {
      cursor = seq;
      onUpdate(update);
    }),
    whenJoined(lobby, () => sendOn(lobby, lobbyRequests.startStatus, { cursor })),
  ];
  return () => {
    stops.forEach((stop) => stop());
    addFollowers(-1);
    if (!followerCounts.get(lobby)) sendOn(lobby, lobbyRequests.stopStatus, {});
  };
}
