import type { ReactElement } from 'react';
import { ChatLog } from './ChatLog.tsx';
import { ChatOptions } from './ChatOptions.tsx';
import { Composer } from './Composer.tsx';
import { RoomWait } from './RoomWait.tsx';
import { useRoomChild } from './useRoom.ts';

/** The whole chat in one piece. It fills a parent that has a height. */
export function ChatPanel(): ReactElement {
  const chat = useRoomChild('chat');
  return (
    <div className="flex h-full min-h-0 flex-1 flex-col">
      {chat ? (
        <>
          <ChatLog chat={chat} />
          <Composer chat={chat} beside={<ChatOptions />} />
        </>
      ) : (
        <RoomWait />
      )}
    </div>
  );
}
