import { useSelector } from '@xstate/react';
import { useEffect, useEffectEvent } from 'react';
import type { SnapshotFrom } from 'xstate';
import { loadDesk } from '#actors/versus/calls.ts';
import { bindVersus, type Ringside } from '#actors/versus/bindings.ts';
import type { versusMachine } from '#machines/versus/versus.machine.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { inviteEvents } from '#protocol/versus/events.ts';
import type { VersusDesk } from '#protocol/versus/routes.ts';
import { useRoomChild } from '../room/useRoom.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useLive } from '../shell/useLive.ts';
import { useResource, type Resource } from '../shell/useResource.ts';
import { useSecondsSince } from '../shows/useShows.ts';

const INVITE_EVENTS = Object.values(inviteEvents);

/** Undefined while the room is in no battle. Give whatever takes it the battle's id as its key. */
export function useRingside({ user, versus }: RoomRecord): Ringside | undefined {
  const socket = useRoomChild('roomSocket');
  return socket && versus ? { username: user.username, battleId: versus.id, socket } : undefined;
}

export interface Versus {
  snapshot: SnapshotFrom<typeof versusMachine>;
  recheck: () => void;
}

export function useVersus(ringside: Ringside): Versus {
  const actor = useBoundActor((app) => bindVersus(app, ringside));
  return {
    snapshot: useSelector(actor, (current) => current),
    recheck: () => actor.send({ type: 'battle.recheck' }),
  };
}

export function useDesk(search?: string): Resource<VersusDesk> {
  const desk = useResource(loadDesk, search);
  useLive(INVITE_EVENTS, desk.reload);
  return desk;
}

/** Counts down from what the server said, by this device's own steady clock. */
export const useSecondsLeft = (told: { secondsRemaining: number }): number =>
  Math.max(0, told.secondsRemaining - useSecondsSince(told));

/** For what no event announces. It rests while the tab is hidden. */
export function useRefresh(reload: () => void, everyMs: number | undefined): void {
  const refresh = useEffectEvent(reload);
  useEffect(() => {
    if (everyMs === undefined) return undefined;
    const timer = setInterval(() => document.hidden || refresh(), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
}
