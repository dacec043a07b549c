import { OctagonX } from 'lucide-react';
import type { ReactElement } from 'react';
import { emergencyStop } from '#actors/moderation/room.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { t } from '../texts.ts';
import { ModerationButton, Standing } from './parts.tsx';

const OFF_AIR = ['offline', 'connected', 'standby', 'online_ai'];

/** In the console. The stop takes one press: whoever needs it has no time for a question. */
export function SafetyBar({ room }: { room: RoomRecord }): ReactElement {
  const { user } = useIdentity();
  const stop = useAction(emergencyStop);
  return (
    <>
      <Standing />
      {user.showFlaggedWarning && <Notice tone="warning">{t('flagged.warning')}</Notice>}
      {user.showFlaggedPromotePPS && <Notice tone="warning">{t('flagged.promotion')}</Notice>}
      {stop.errorText && <Notice tone="error">{stop.errorText}</Notice>}
      {!OFF_AIR.includes(room.chat.status) && (
        <div className="flex items-center gap-2">
          <p className="min-w-0 flex-1 text-xs text-muted">{t('emergency.text')}</p>
          <ModerationButton room={room} />
          <Button
            size="sm"
            variant="danger"
            icon={OctagonX}
            busy={stop.isBusy}
            onClick={() => stop.run({})}
          >
            {t('emergency.stop')}
          </Button>
        </div>
      )}
    </>
  );
}
