import type { ReactElement, ReactNode } from 'react';
import { bindRoom, isOverseer } from '#actors/room/room.ts';
import { PeopleProvider } from '../moderation/room/People.tsx';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { RoomContext } from './useRoom.ts';

interface RoomProviderProps {
  username: string;
  children: ReactNode;
}

function OpenRoom({ username, children }: RoomProviderProps): ReactElement {
  const { user } = useIdentity();
  const room = useBoundActor(bindRoom, { username, isOverseer: isOverseer(user, username) });
  return (
    <RoomContext value={room}>
      <PeopleProvider>{children}</PeopleProvider>
    </RoomContext>
  );
}

/** Keeps a room open, with its socket and chat, for the components inside it. */
export function RoomProvider(props: RoomProviderProps): ReactElement {
  return <OpenRoom key={props.username.toLowerCase()} {...props} />;
}
