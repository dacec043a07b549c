import type { ReactElement } from 'react';
import { loadStudios, setPartner } from '#actors/studios/calls.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { Nothing } from '../ledger/parts.tsx';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { t } from './texts.ts';

export default function StudiosScreen(): ReactElement {
  const resource = useResource(loadStudios, {});
  return (
    <Section title={t('admin.all')} description={t('admin.about')}>
      <Loaded resource={resource}>
        {({ studios }) => (
          <Table
            label={t('admin.title')}
            rows={studios}
            keyOf={(studio) => studio.id}
            empty={<Nothing>{t('admin.none')}</Nothing>}
            columns={[
              {
                title: t('name'),
                cell: ({ name, is_partner }) => (
                  <span className="font-medium">
                    {name} {is_partner && <Badge tone="accent">{t('admin.partner')}</Badge>}
                  </span>
                ),
              },
              { title: t('admin.slug'), cell: (studio) => studio.slug },
              { title: t('admin.owner'), cell: (studio) => studio.owner },
              { title: t('models.title'), align: 'end', cell: (studio) => studio.models },
              {
                title: t('actions'),
                hideTitle: true,
                align: 'end',
                cell: ({ id, name, is_partner }) => (
                  <AskButton
                    label={t(is_partner ? 'admin.unmark' : 'admin.mark')}
                    description={name}
                    command={setPartner}
                    request={() => ({ params: { id }, body: { is_partner: !is_partner } })}
                    onDone={resource.reload}
                  />
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
