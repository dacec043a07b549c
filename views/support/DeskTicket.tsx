import { ChevronLeft } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { answerTicket, loadDeskTicket, solveAtDesk } from '#actors/support/calls.ts';
import { useLive } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { SolveButton } from './SolveButton.tsx';
import { t } from './texts.ts';
import { Reply, StateBadge, SUPPORT_NEWS, Thread } from './Thread.tsx';

export function DeskTicket({ id }: { id: string }): ReactElement {
  const params = { id };
  const found = useResource(loadDeskTicket, { params });
  useLive(SUPPORT_NEWS, found.reload);
  return (
    <>
      <Link
        to="/admin/support"
        className="flex items-center self-start text-sm text-muted hover:text-ink"
      >
        <ChevronLeft className="size-4" />
        {t('desk.back')}
      </Link>
      <Loaded resource={found}>
        {({ ticket, messages }) => (
          <Section
            title={ticket.subject}
            description={[
              t('ticket.number', { id }),
              t(`topics.${ticket.topic}`),
              ticket.domain,
            ].join(' · ')}
            action={<StateBadge state={ticket.state} />}
          >
            <p className="flex flex-wrap items-center gap-2 text-sm wrap-anywhere">
              {ticket.username ? (
                <Link to={`/admin/users/${ticket.username}`} className="link">
                  {ticket.username}
                </Link>
              ) : (
                t('desk.guest', { email: ticket.email })
              )}
              <Badge>{t(`queues.${ticket.queue}`)}</Badge>
            </p>
            <Thread
              isStaff
              messages={messages}
              nameOf={({ author }) => author ?? ticket.username ?? t('queues.guest')}
            />
            {ticket.state !== 'closed' && (
              <Reply
                isChat={ticket.channel === 'chat'}
                command={answerTicket}
                request={(text) => ({ params, body: { text } })}
                onSent={found.reload}
              >
                <SolveButton
                  state={ticket.state}
                  command={solveAtDesk}
                  request={{ params }}
                  onDone={found.reload}
                />
              </Reply>
            )}
          </Section>
        )}
      </Loaded>
    </>
  );
}
