import { Heart, Users } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { Button, buttonClass } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { FanList } from './FanList.tsx';
import { t } from './texts.ts';

export default function RoomButtons({
  room: { user, userSetting, authUser },
}: {
  room: RoomRecord;
}): ReactNode {
  const [showsFans, setShowsFans] = useState(false);
  const level = authUser?.fanclub.membershipLevel;
  if (!userSetting.fanclub.enabled && !level) return null;
  return (
    <>
      <Link
        to={`/${user.username}/fanclub`}
        className={buttonClass({ size: 'sm', variant: 'secondary' })}
      >
        <Heart className={level ? 'size-4 fill-live text-live' : 'size-4'} />
        {t('button')}
      </Link>
      {userSetting.fans.isShowButton && (
        <Button size="sm" variant="secondary" icon={Users} onClick={() => setShowsFans(true)}>
          {t('fansButton')}
        </Button>
      )}
      {showsFans && (
        <Dialog
          title={t('fansTitle', { name: user.displayName })}
          onClose={() => setShowsFans(false)}
        >
          <FanList username={user.username} />
        </Dialog>
      )}
    </>
  );
}
