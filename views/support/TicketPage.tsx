import type { ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { addMessage, loadTicket, solveTicket } from '#actors/support/calls.ts';
import { Heading } from '../pages/parts.tsx';
import { Page } from '../shell/Page.tsx';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { useLive } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { SolveButton } from './SolveButton.tsx';
import { t } from './texts.ts';
import { Reply, StateBadge, SUPPORT_NEWS, Thread } from './Thread.tsx';

export default function TicketPage(): ReactElement {
  const params = { key: useParams().key ?? '' };
  const found = useResource(loadTicket, { params });
  const isLoggedIn = useIsLoggedIn();
  useLive(SUPPORT_NEWS, found.reload);
  const title = t(found.data?.ticket.channel === 'chat' ? 'ticket.chat' : 'ticket.title');
  return (
    <Page title={title} className="flex flex-col gap-4">
      <Heading title={title} back={{ to: '/support', label: t('title') }} />
      <Loaded resource={found}>
        {({ ticket: { id, subject, state, channel }, messages }) => (
          <Section
            title={subject}
            description={t('ticket.number', { id })}
            action={<StateBadge state={state} />}
          >
            <Thread
              isStaff={false}
              messages={messages}
              nameOf={({ is_staff }) => t(is_staff ? 'title' : 'ticket.you')}
            />
            {state === 'waiting' && (
              <Notice>{t(isLoggedIn ? 'ticket.waiting' : 'ticket.waitingGuest')}</Notice>
            )}
            {state === 'closed' ? (
              <Link to="/support" className="link self-center">
                {t('ticket.again')}
              </Link>
            ) : (
              <Reply
                isChat={channel === 'chat'}
                command={addMessage}
                request={(text) => ({ params, body: { text } })}
                onSent={found.reload}
              >
                <SolveButton
                  state={state}
                  command={solveTicket}
                  request={{ params }}
                  onDone={found.reload}
                />
              </Reply>
            )}
          </Section>
        )}
      </Loaded>
    </Page>
  );
}
