import { Hash, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { decideTag, loadStaffTags } from '#actors/browse/staff.ts';
import { STAFF_TAGS_PER_PAGE } from '#protocol/browse/staff-routes.ts';
import { slugOf, TAG_LENGTH } from '#protocol/browse/vocabulary.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { Section } from '../../ui/Section.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { Table } from '../../ui/Table.tsx';
import { t } from './texts.ts';

export default function Tags(): ReactElement {
  const [{ page, q }, setQuery] = useState({ page: 1, q: '' });
  const [asking, setAsking] = useState<'add' | { remove: string }>();
  const list = useResource(loadStaffTags, { page: String(page), q });
  const deciding = useAction(decideTag, () => {
    setAsking(undefined);
    list.reload();
  });
  function ask(question: typeof asking): void {
    deciding.reset();
    setAsking(question);
  }
  const dialog = {
    busy: deciding.isBusy,
    error: deciding.errorText,
    onClose: () => ask(undefined),
  };

  return (
    <Section
      title={t('tags.title')}
      description={t('tags.about')}
      action={
        <Button icon={Plus} onClick={() => ask('add')}>
          {t('tags.add')}
        </Button>
      }
    >
      <TextField
        hideLabel
        type="search"
        label={t('tags.find')}
        placeholder={t('tags.find')}
        maxLength={TAG_LENGTH}
        value={q}
        onChange={({ target }) => setQuery({ page: 1, q: target.value })}
      />
      {!asking && deciding.errorText && <Notice tone="error">{deciding.errorText}</Notice>}
      <Loaded resource={list}>
        {({ tags, total }) => (
          <>
            <Table
              label={t('tags.title')}
              rows={tags}
              keyOf={({ slug }) => slug}
              empty={<EmptyState icon={Hash} title={t('tags.none')} />}
              columns={[
                {
                  title: t('tags.tag'),
                  cell: ({ slug }) => <span className="font-medium">#{slug}</span>,
                },
                {
                  title: t('tags.state'),
                  cell: ({ isApproved }) => (
                    <Badge tone={isApproved ? 'success' : 'warning'}>
                      {t(isApproved ? 'tags.approved' : 'tags.waiting')}
                    </Badge>
                  ),
                },
                { title: t('tags.models'), align: 'end', cell: ({ models }) => models },
                {
                  title: t('actions'),
                  hideTitle: true,
                  align: 'end',
                  cell({ slug, isApproved }) {
                    const decision = isApproved ? 'withdraw' : 'approve';
                    return (
                      <div className="flex justify-end gap-1">
                        <Button
                          size="sm"
                          variant="secondary"
                          busy={deciding.isBusy && deciding.input?.slug === slug}
                          onClick={() => deciding.run({ slug, decision })}
                        >
                          {t(`tags.${decision}`)}
                        </Button>
                        <Button size="sm" variant="ghost" onClick={() => ask({ remove: slug })}>
                          {t('tags.remove')}
                        </Button>
                      </div>
                    );
                  },
                },
              ]}
            />
            <Pager
              page={page}
              total={total}
              perPage={STAFF_TAGS_PER_PAGE}
              onChange={(page) => setQuery({ page, q })}
            />
          </>
        )}
      </Loaded>
      {asking === 'add' && (
        <ConfirmDialog
          {...dialog}
          title={t('tags.add')}
          confirmLabel={t('tags.approve')}
          onConfirm={({ tag = '' }) => deciding.run({ slug: slugOf(tag), decision: 'approve' })}
        >
          <TextField required name="tag" label={t('tags.tag')} maxLength={TAG_LENGTH} />
        </ConfirmDialog>
      )}
      {typeof asking === 'object' && (
        <ConfirmDialog
          {...dialog}
          danger
          title={t('tags.removeTitle', { slug: asking.remove })}
          description={t('tags.removeText')}
          confirmLabel={t('tags.remove')}
          onConfirm={() => deciding.run({ slug: asking.remove, decision: 'remove' })}
        />
      )}
    </Section>
  );
}
