import { Bell } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { chooseForRoom } from '#actors/notifications/calls.ts';
import { NOTIFY_CHANNELS } from '#protocol/notifications/rules.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useAction } from '../shell/useAction.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Popover } from '../ui/Popover.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { t } from './texts.ts';

/** How a follower hears that this one model is live. */
export default function RoomAlerts({ room }: { room: RoomRecord }): ReactNode {
  const { username, displayName } = room.user;
  const { following } = useIdentity().user;
  const [notify, setNotify] = useState(room.authUser?.notify);
  const save = useAction(chooseForRoom, setNotify);
  if (!notify || !following.some(({ followname }) => followname === username)) return null;
  const title = t('room.title', { name: displayName });
  return (
    <Popover
      label={title}
      className="flex w-72 flex-col gap-3"
      trigger={<IconButton size="sm" variant="secondary" icon={Bell} label={t('room.button')} />}
    >
      <p className="text-sm font-semibold">{title}</p>
      {NOTIFY_CHANNELS.map((name) => (
        <Switch
          key={name}
          label={t(`channels.${name}`)}
          checked={notify[name]}
          onChange={({ target }) =>
            save.run({ username, notify: { ...notify, [name]: target.checked } })
          }
        />
      ))}
      {save.errorText && <Notice tone="error">{save.errorText}</Notice>}
      <Link to="/account/notifications" className="text-sm text-accent-ink underline">
        {t('room.more')}
      </Link>
    </Popover>
  );
}
