import {
  Bell,
  Coins,
  Heart,
  Images,
  MessageCircle,
  Package,
  ShieldCheck,
  Star,
  Video,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadNotifications } from '#actors/notifications/calls.ts';
import { notificationEvents } from '#protocol/notifications/events.ts';
import type { NotificationKind } from '#protocol/notifications/rules.ts';
import { formatMoment } from '../locales/format.ts';
import { reword } from '../locales/language.ts';
import { useLobbyEvent } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { EmptyState } from '../ui/States.tsx';
import { t } from './texts.ts';

const ICONS: Record<NotificationKind, LucideIcon> = {
  ...{ live: Video, featured: Star, message: MessageCircle, fanclub: Heart },
  ...{ media: Images, order: Package, money: Coins, account: ShieldCheck },
};

export function NotificationList(): ReactElement {
  const list = useResource(loadNotifications);
  // A count of 0 is our own reading, and reloading then would take the marks away at once.
  useLobbyEvent(notificationEvents.count, ({ count }) => count > 0 && list.reload());
  return (
    <Loaded resource={list}>
      {(notifications) =>
        notifications.length === 0 ? (
          <EmptyState icon={Bell} title={t('none')} text={t('noneText')} />
        ) : (
          <ul className="p-1.5">
            {notifications.map(({ id, kind, text, path, isRead, created_at }) => {
              const Icon = ICONS[kind];
              return (
                <li key={id}>
                  <Link
                    to={path}
                    className="flex gap-3 rounded-control p-2.5 text-sm -outline-offset-2 hover:bg-soft"
                  >
                    <span className="grid size-9 shrink-0 place-items-center rounded-full bg-accent-soft text-accent-ink">
                      <Icon className="size-4" />
                    </span>
                    <span className="min-w-0 flex-1 wrap-anywhere">
                      {reword(text)}
                      <time className="block text-xs text-muted">{formatMoment(created_at)}</time>
                    </span>
                    {!isRead && <Badge tone="accent">{t('new')}</Badge>}
                  </Link>
                </li>
              );
            })}
          </ul>
        )
      }
    </Loaded>
  );
}
