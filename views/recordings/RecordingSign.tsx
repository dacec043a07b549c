import type { ReactNode } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { t } from './texts.ts';

/** Everyone in the room sees it, and so does the model. */
export default function RecordingSign({ room }: { room: RoomRecord }): ReactNode {
  return (
    room.userSetting.isRecorded && (
      <p
        role="status"
        className="flex shrink-0 items-center justify-center gap-2 bg-danger-soft px-3 py-1 text-xs font-semibold text-danger"
      >
        <span className="size-2 rounded-full bg-current" />
        {t('sign')}
      </p>
    )
  );
}
