import { useState, type ReactElement } from 'react';
import { Link, useMatch } from 'react-router-dom';
import { loadDesk } from '#actors/support/calls.ts';
import {
  DEPARTMENTS,
  TICKET_STATES,
  TICKETS_PER_PAGE,
  type TicketState,
} from '#protocol/support/rules.ts';
import { Nothing } from '../ledger/parts.tsx';
import { PathTabs } from '../ledger/PathTabs.tsx';
import { formatDate } from '../locales/format.ts';
import { useLive } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { SelectField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { DeskTicket } from './DeskTicket.tsx';
import { t } from './texts.ts';
import { SUPPORT_NEWS } from './Thread.tsx';

function Queue({ state }: { state: TicketState }): ReactElement {
  const [{ chosen, page }, setView] = useState({ chosen: '', page: 1 });
  const department = DEPARTMENTS.find((one) => one === chosen);
  const list = useResource(loadDesk, { query: { state, department, page } });
  useLive(SUPPORT_NEWS, list.reload);
  return (
    <Section
      title={t(`states.${state}`)}
      action={
        <SelectField
          hideLabel
          label={t('desk.department')}
          value={chosen}
          onChange={({ target }) => setView({ chosen: target.value, page: 1 })}
        >
          <option value="">{t('desk.everyone')}</option>
          {DEPARTMENTS.map((one) => (
            <option key={one} value={one}>
              {t(one === 'Support' ? 'desk.members' : 'desk.models')}
            </option>
          ))}
        </SelectField>
      }
    >
      <Loaded resource={list}>
        {({ tickets, total }) => (
          <>
            <Table
              label={t(`states.${state}`)}
              rows={tickets}
              keyOf={({ id }) => id}
              empty={<Nothing>{t('desk.none')}</Nothing>}
              columns={[
                {
                  title: t('form.subject'),
                  cell: ({ id, subject }) => (
                    <Link to={`/admin/support/${id}`} className="link wrap-anywhere">
                      {subject}
                    </Link>
                  ),
                },
                {
                  title: t('form.topic'),
                  cell: ({ channel, topic }) =>
                    channel === 'chat' ? (
                      <Badge tone="accent">{t('desk.chat')}</Badge>
                    ) : (
                      t(`topics.${topic}`)
                    ),
                },
                {
                  title: t('desk.from'),
                  cell: ({ username, email, queue }) => (
                    <span className="wrap-anywhere">
                      {username ?? email} <Badge>{t(`queues.${queue}`)}</Badge>
                    </span>
                  ),
                },
                { title: t('desk.since'), cell: ({ updated_at }) => formatDate(updated_at) },
              ]}
            />
            <Pager
              {...{ page, total }}
              perPage={TICKETS_PER_PAGE}
              onChange={(next) => setView({ chosen, page: next })}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}

export default function DeskScreen(): ReactElement {
  const id = useMatch('/admin/support/:id')?.params.id;
  if (id) return <DeskTicket key={id} id={id} />;
  const tabs = TICKET_STATES.map((state) => ({
    value: state,
    label: t(`states.${state}`),
    content: <Queue state={state} />,
  }));
  return <PathTabs label={t('title')} tabs={tabs} />;
}
