import { use, useEffect } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useRoom } from '../room/useRoom.ts';
import { FloatContext } from './context.ts';

/** The offer is not withdrawn when the page goes, as that is when the player takes it up. */
export function OfferToFloat({ room: { user, chat, mode, denial } }: { room: RoomRecord }): null {
  const offer = use(FloatContext);
  const { isStreamer } = useRoom();
  const mayFloat = chat.status === 'online' && mode === 'public' && !denial && !isStreamer;
  useEffect(() => offer(mayFloat ? user.username : null), [offer, mayFloat, user.username]);
  return null;
}
