import { useState } from 'react';
import { loadToy } from '#actors/toys/calls.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { toyEvents } from '#protocol/toys/events.ts';
import type { Playing, ToyQueue } from '#protocol/toys/records.ts';
import { useRoomEvent } from '../room/useRoom.ts';
import { useNow } from '../shell/useNow.ts';
import { useResource } from '../shell/useResource.ts';

export interface Activity extends Pick<ToyQueue, 'controller'> {
  playing: Playing;
  /** Tips and turns that have yet to run. */
  waiting: number;
}

/** What the room's toy does now, counted down between the server's words. */
export function useActivity(username: string): Activity {
  const { data, reload } = useResource(loadToy, { params: { username } });
  const [queue, setQueue] = useState<{ value: ToyQueue; atMs: number }>();
  const [motion, setMotion] = useState<{ value: Playing; atMs: number }>();
  useRoomEvent(toyEvents.queue, (value) => setQueue({ value, atMs: Date.now() }));
  useRoomEvent(toyEvents.playing, ({ playing }) => setMotion({ value: playing, atMs: Date.now() }));
  useRoomEvent(socketEvents.authorized, reload);

  const nowMs = useNow();
  function latest<Value>(
    heard: { value: Value; atMs: number } | undefined,
    loaded: Value | undefined,
  ) {
    const { value, atMs = nowMs } =
      heard && heard.atMs >= (data?.atMs ?? 0) ? heard : { value: loaded, atMs: data?.atMs };
    return { value, seconds: Math.max(0, Math.round((nowMs - atMs) / 1000)) };
  }
  const line = latest(queue, data?.queue);
  const played = latest(motion, data?.playing);
  const controller = line.value?.controller ?? null;
  return {
    playing: played.value && played.seconds <= played.value.seconds ? played.value : null,
    controller: controller && {
      ...controller,
      secondsLeft: Math.max(0, controller.secondsLeft - line.seconds),
    },
    waiting: line.value ? line.value.waiting.length + line.value.reactions : 0,
  };
}
