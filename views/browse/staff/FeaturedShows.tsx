import { Plus, Sparkles } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { featureShow, loadFeatured, unfeatureShow } from '#actors/browse/staff.ts';
import { formatDate } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { Table } from '../../ui/Table.tsx';
import { t } from './texts.ts';

function AddDialog({ onClose }: { onClose: () => void }): ReactElement {
  const adding = useAction(featureShow, onClose);
  return (
    <ConfirmDialog
      title={t('featured.add')}
      confirmLabel={t('save')}
      busy={adding.isBusy}
      error={adding.errorText}
      onClose={onClose}
      onConfirm={({ username = '', title = '', starts = '', ends = '' }) =>
        adding.run({
          username,
          title,
          startsAt: new Date(starts).toJSON(),
          endsAt: new Date(ends).toJSON(),
        })
      }
    >
      <TextField required name="username" label={t('featured.model')} autoCapitalize="none" />
      <TextField required name="title" label={t('featured.name')} maxLength={100} />
      <TextField required name="starts" type="datetime-local" label={t('featured.starts')} />
      <TextField required name="ends" type="datetime-local" label={t('featured.ends')} />
    </ConfirmDialog>
  );
}

export default function FeaturedShows(): ReactElement {
  const list = useResource(loadFeatured);
  const removing = useAction(unfeatureShow, list.reload);
  const [isAdding, setAdding] = useState(false);
  return (
    <Section
      title={t('featured.title')}
      description={t('featured.about')}
      action={
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t('featured.add')}
        </Button>
      }
    >
      {removing.errorText && <Notice tone="error">{removing.errorText}</Notice>}
      <Loaded resource={list}>
        {({ shows }) => (
          <Table
            label={t('featured.title')}
            rows={shows}
            keyOf={({ id }) => id}
            empty={<EmptyState icon={Sparkles} title={t('featured.none')} />}
            columns={[
              {
                title: t('featured.name'),
                cell: ({ title }) => <span className="font-medium">{title}</span>,
              },
              { title: t('featured.model'), cell: ({ username }) => username },
              { title: t('featured.starts'), cell: ({ startsAt }) => formatDate(startsAt) },
              { title: t('featured.ends'), cell: ({ endsAt }) => formatDate(endsAt) },
              {
                title: t('actions'),
                hideTitle: true,
                align: 'end',
                cell: ({ id }) => (
                  <Button
                    size="sm"
                    variant="secondary"
                    busy={removing.isBusy && removing.input === id}
                    onClick={() => removing.run(id)}
                  >
                    {t('featured.remove')}
                  </Button>
                ),
              },
            ]}
          />
        )}
      </Loaded>
      {isAdding && (
        <AddDialog
          onClose={() => {
            setAdding(false);
            list.reload();
          }}
        />
      )}
    </Section>
  );
}
