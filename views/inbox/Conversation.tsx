import { useSelector } from '@xstate/react';
import type { ReactElement, ReactNode } from 'react';
import { bindConversation } from '#actors/inbox/conversation.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { ErrorState, LoadingState } from '../ui/States.tsx';
import { ConversationMenu } from './ConversationMenu.tsx';
import { MessageBox } from './MessageBox.tsx';
import { MessageLog } from './MessageLog.tsx';

interface ConversationProps {
  username: string;
  /** Buttons at the two ends of the heading. */
  before?: ReactNode;
  after?: ReactNode;
  /** It was closed or deleted. */
  onLeave: () => void;
  onChange?: () => void;
}

export function Conversation({
  username,
  before,
  after,
  onLeave,
  onChange,
}: ConversationProps): ReactElement {
  const actor = useBoundActor((app) => bindConversation(app, username));
  const snapshot = useSelector(actor, (current) => current);
  const { thread, messages, error } = snapshot.context;
  const reload = (): void => actor.send({ type: 'conversation.changed' });
  const name = thread?.contact.displayName ?? username;

  return (
    <>
      <div className="flex h-14 shrink-0 items-center gap-2 border-b border-line px-2 md:pl-4">
        {before}
        <Avatar size="sm" name={name} src={thread?.contact.avatarUrl} />
        <h2 className="min-w-0 flex-1 truncate font-semibold">{name}</h2>
        {thread && (
          <ConversationMenu
            thread={thread}
            onLeave={onLeave}
            onChange={() => {
              reload();
              onChange?.();
            }}
          />
        )}
        {after}
      </div>
      {snapshot.hasTag('failed') && <ErrorState error={error} onRetry={reload} />}
      {snapshot.hasTag('busy') && !thread && <LoadingState />}
      {thread && !snapshot.hasTag('failed') && (
        <>
          <MessageLog
            name={name}
            messages={messages}
            isPaging={snapshot.hasTag('paging')}
            onOlder={thread.hasOlder ? () => actor.send({ type: 'conversation.older' }) : undefined}
          />
          <MessageBox
            username={thread.contact.username}
            refusal={thread.refusal}
            onSent={(message) => actor.send({ type: 'message.arrived', message })}
          />
        </>
      )}
    </>
  );
}
