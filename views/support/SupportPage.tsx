import { Phone } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { loadOptions, startChat } from '#actors/support/calls.ts';
import { TOPICS } from '#protocol/support/rules.ts';
import { formatDate } from '../locales/format.ts';
import { Heading, LinkList } from '../pages/parts.tsx';
import { t as pageText } from '../pages/texts.ts';
import { Page } from '../shell/Page.tsx';
import { useApp } from '../shell/useApp.ts';
import { useLive } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { buttonClass } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { RequestForm } from './RequestForm.tsx';
import { t } from './texts.ts';
import { Reply, StateBadge, SUPPORT_NEWS } from './Thread.tsx';

export default function SupportPage(): ReactElement {
  const email = useApp().config().supportEmail;
  const navigate = useNavigate();
  const [query] = useSearchParams();
  const flow = TOPICS.find((topic) => topic === query.get('flow'));
  const options = useResource(loadOptions, {});
  useLive(SUPPORT_NEWS, options.reload);
  const show = ({ key }: { key: string }): void => void navigate(`/support/${key}`);
  return (
    <Page title={t('title')} className="flex flex-col gap-6">
      <Heading title={t('title')} lead={t('lead', { email })} />
      <LinkList
        links={[
          { path: '/faq', title: pageText('faq.title'), summary: t('faq') },
          {
            path: '/legal/takedown',
            title: pageText('legal.takedown'),
            summary: pageText('legal.takedownText'),
          },
        ]}
      />
      <Loaded resource={options}>
        {({ phone, chat, tickets }) => (
          <>
            {tickets.length > 0 && (
              <section className="flex flex-col gap-2">
                <h2 className="font-display text-lg font-semibold">{t('own')}</h2>
                <LinkList
                  links={tickets.map(({ key, subject, state, updated_at }) => ({
                    path: `/support/${key}`,
                    title: subject,
                    summary: formatDate(updated_at),
                    aside: <StateBadge state={state} />,
                  }))}
                />
              </section>
            )}
            {phone && (
              <Section
                title={t('call')}
                action={
                  <a
                    href={`tel:${phone.replace(/[^+\d]/g, '')}`}
                    className={buttonClass({ variant: 'secondary' })}
                  >
                    <Phone className="size-4" />
                    {phone}
                  </a>
                }
              />
            )}
            {chat && (
              <Section
                title={t(chat.department === 'Support' ? 'chat.title' : 'chat.modelTitle')}
                description={t('chat.about')}
              >
                <Reply
                  isChat
                  command={startChat}
                  request={(text) => ({ body: { text, flow } })}
                  onSent={show}
                />
              </Section>
            )}
          </>
        )}
      </Loaded>
      <RequestForm topic={flow} onSent={show} />
    </Page>
  );
}
