import { useSelector } from '@xstate/react';
import type { ReactElement, ReactNode } from 'react';
import { useRoomActor } from '#views/room/useRoom.ts';
import { useSettings } from '#views/shell/useSettings.ts';

const NONE: string[] = [];

function useEmoticons(): { codes: string[]; draw: (code: string) => ReactElement } {
  const room = useRoomActor();
  const codes = useSelector(room, ({ context }) => context.record?.chat.emoticonList ?? NONE);
  const username = useSelector(room, ({ context }) => context.record?.user.username);
  const draw = (code: string): ReactElement => (
    <img
      src={`/api/v1/emoticon/${username}/${code}`}
      alt={`:${code}:`}
      title={`:${code}:`}
      className="inline h-7 max-w-16 object-contain align-middle"
    />
  );
  return { codes, draw };
}

/** A chat line in which each `:code:` of the room is its picture, unless the reader has them off. */
export function WithEmoticons({ text }: { text: string }): ReactNode {
  const { codes, draw } = useEmoticons();
  const isOn = useSettings().values.chat_emoticons === 'YES';
  if (!isOn || codes.length === 0) return text;
  return text
    .split(new RegExp(`:(${codes.join('|')}):`))
    .map((part, index) => (index % 2 === 0 ? part : <span key={index}>{draw(part)}</span>));
}

/** The room's own emoticons, above the emoji. */
export function EmoticonChoices({ onPick }: { onPick: (text: string) => void }): ReactElement {
  const { codes, draw } = useEmoticons();
  return (
    <div className="flex max-h-24 shrink-0 flex-wrap overflow-y-auto border-b border-line empty:hidden">
      {codes.map((code) => (
        <button
          key={code}
          type="button"
          onClick={() => onPick(`:${code}:`)}
          className="cursor-pointer rounded-control p-1.5 -outline-offset-2 hover:bg-soft"
        >
          {draw(code)}
        </button>
      ))}
    </div>
  );
}
