import clsx from 'clsx';
import { MessageCircle, SquarePen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { NavLink, useNavigate } from 'react-router-dom';
import { INBOX_SORTS, sortChats, type Chat, type InboxSort } from '#protocol/inbox/records.ts';
import { formatMoment } from '../locales/format.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { IconButton } from '../ui/Button.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { EmptyState } from '../ui/States.tsx';
import { t } from './texts.ts';

export function ChatList({ chats }: { chats: Chat[] }): ReactElement {
  const navigate = useNavigate();
  const [sort, setSort] = useState<InboxSort>('timestamp');
  return (
    <>
      <form
        className="grid grid-cols-[1fr_8.5rem] gap-2 p-3"
        onSubmit={(event) => {
          event.preventDefault();
          const username = valuesOf(event.currentTarget).username?.trim().replace(/^@/, '');
          if (username) void navigate(`/inbox/${encodeURIComponent(username)}`);
        }}
      >
        <TextField
          hideLabel
          name="username"
          label={t('start.label')}
          placeholder={t('start.placeholder')}
          autoCapitalize="none"
          autoComplete="off"
          trailing={<IconButton type="submit" size="sm" icon={SquarePen} label={t('start.go')} />}
        />
        <SelectField
          hideLabel
          label={t('sort.label')}
          value={sort}
          onChange={({ target }) => setSort(target.value as InboxSort)}
        >
          {INBOX_SORTS.map((one) => (
            <option key={one} value={one}>
              {t(`sort.${one}`)}
            </option>
          ))}
        </SelectField>
      </form>
      {chats.length === 0 ? (
        <EmptyState icon={MessageCircle} title={t('noChats')} text={t('noChatsText')} />
      ) : (
        <ul className="relative overflow-y-auto px-1.5 pb-2">
          {sortChats(chats, sort).map((chat) => (
            <ChatRow key={chat.username} chat={chat} />
          ))}
        </ul>
      )}
    </>
  );
}

function ChatRow({ chat }: { chat: Chat }): ReactElement {
  return (
    <li>
      <NavLink
        to={`/inbox/${chat.username}`}
        className="flex items-center gap-3 rounded-control p-2.5 -outline-offset-2 hover:bg-soft aria-[current]:bg-soft"
      >
        <Avatar name={chat.displayName} src={chat.avatarUrl} />
        <span className="grid min-w-0 flex-1 grid-cols-[1fr_auto] items-center gap-x-2">
          <span className="truncate text-sm font-semibold">{chat.displayName}</span>
          <time className="text-xs text-muted">{formatMoment(chat.timestamp)}</time>
          <bdi className={clsx('truncate text-sm', chat.read && 'text-muted')}>
            {chat.lastMessage}
          </bdi>
          {!chat.read && (
            <span className="min-w-5 justify-self-end rounded-full bg-accent px-1.5 text-center text-xs/5 font-bold text-on-accent">
              {chat.unreadCount}
              <span className="sr-only"> {t('unread')}</span>
            </span>
          )}
        </span>
      </NavLink>
    </li>
  );
}
