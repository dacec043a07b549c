import { Mail, X } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Conversation } from './Conversation.tsx';
import { t } from './texts.ts';

export default function MessageButton({ room }: { room: RoomRecord }): ReactNode {
  const { openModal } = useApp();
  const { user } = useIdentity();
  const [isOpen, setOpen] = useState(false);
  if (user.id === room.user.id || room.userSetting.pm.allow === 'none') return null;
  return (
    <>
      <Button
        size="sm"
        variant="secondary"
        icon={Mail}
        aria-expanded={isOpen}
        onClick={() =>
          user.type === 'guest' ? openModal({ name: 'signUp', reason: 'chat' }) : setOpen(!isOpen)
        }
      >
        {t('room.message')}
      </Button>
      {isOpen && <Dock username={room.user.username} onClose={() => setOpen(false)} />}
    </>
  );
}

/** It lies over the chat, so that the video plays on. */
function Dock({ username, onClose }: { username: string; onClose: () => void }): ReactElement {
  return createPortal(
    <aside
      aria-label={t('thread.label', { name: username })}
      className="fixed inset-x-0 bottom-0 z-30 flex h-[56dvh] animate-rise flex-col overflow-hidden rounded-t-card border border-line bg-surface shadow-overlay sm:left-auto sm:h-[min(34rem,85dvh)] sm:w-88 2xl:w-104"
    >
      <Conversation
        username={username}
        onLeave={onClose}
        after={<IconButton autoFocus icon={X} label={t('room.close')} onClick={onClose} />}
      />
    </aside>,
    document.body,
  );
}
