import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { AI_SUFFIX } from '#protocol/ai/records.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { buttonClass } from '../ui/Button.tsx';
import { t } from './texts.ts';

/** Leads from a room to its model's bot. */
export default function BotLink({ room: { user, userSetting } }: { room: RoomRecord }): ReactNode {
  return (
    userSetting.aiBot && (
      <Link
        to={`/ai/${user.username}${AI_SUFFIX}`}
        className={buttonClass({ size: 'sm', variant: 'secondary' })}
      >
        <Bot className="size-4" />
        {t('bot.link')}
      </Link>
    )
  );
}
