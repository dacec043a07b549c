import { useSelector } from '@xstate/react';
import { isStreamer } from '#actors/room/room.ts';
import { rankOf } from '#protocol/moderation/room.ts';
import { useRoomActor } from '../../room/useRoom.ts';
import { useIdentity } from '../../shell/useIdentity.ts';

export function useIsListed(
  list: 'moderatorUsernameList' | 'silencedUsernameList',
  username: string,
): boolean {
  return useSelector(
    useRoomActor(),
    ({ context }) => !!context.record?.chat[list].includes(username),
  );
}

/** The visitor's rank in the open room. It only chooses what to show. */
export function useRank(): number {
  const { user } = useIdentity();
  const room = useSelector(useRoomActor(), ({ context }) => context.username);
  return rankOf({
    ...{ roles: user.user_roles, flags: user.flagList, isStreamer: isStreamer(user, room) },
    isRoomModerator: useIsListed('moderatorUsernameList', user.username),
  });
}
