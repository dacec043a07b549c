import { Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { deleteCollection, loadCollections, saveCollection } from '#actors/browse/staff.ts';
import {
  collectionPathOf,
  FIXED_COLLECTIONS,
  type Collection,
} from '#protocol/browse/staff-routes.ts';
import { slugOf, TAG_LENGTH } from '#protocol/browse/vocabulary.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Section } from '../../ui/Section.tsx';
import { Table } from '../../ui/Table.tsx';
import { TextArea } from '../../ui/TextArea.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { t } from './texts.ts';

const BLANK: Collection = {
  slug: '',
  title: '',
  description: '',
  footerHtml: '',
  isPublished: true,
  usernames: [],
};

interface DialogProps {
  collection: Collection;
  onClose: () => void;
}

function EditDialog({
  collection,
  taken,
  onClose,
}: DialogProps & { taken: string[] }): ReactElement {
  const saving = useAction(saveCollection, onClose);
  const [address, setAddress] = useState('');
  const isNew = collection === BLANK;
  const isTaken = taken.includes(slugOf(address));
  return (
    <ConfirmDialog
      size="lg"
      title={isNew ? t('collections.add') : collection.title}
      confirmLabel={t('save')}
      busy={saving.isBusy}
      disabled={isTaken}
      error={saving.errorText}
      onClose={onClose}
      onConfirm={({ title = '', description = '', footerHtml = '', usernames = '', isPublished }) =>
        saving.run({
          ...{ title, description, footerHtml },
          slug: collection.slug || slugOf(address),
          isPublished: isPublished === 'on',
          usernames: usernames.split(/[\s,]+/).filter(Boolean),
        })
      }
    >
      <TextField
        required
        name="title"
        label={t('collections.name')}
        maxLength={80}
        defaultValue={collection.title}
      />
      {isNew && (
        <TextField
          required
          label={t('collections.address')}
          hint={t('collections.addressHint')}
          error={isTaken ? t('collections.taken') : undefined}
          maxLength={TAG_LENGTH}
          value={address}
          onChange={({ target }) => setAddress(target.value)}
        />
      )}
      <TextField
        name="description"
        label={t('collections.description')}
        maxLength={300}
        defaultValue={collection.description}
      />
      <TextArea
        name="usernames"
        rows={3}
        label={t('collections.rooms')}
        hint={t('collections.roomsHint')}
        defaultValue={collection.usernames.join(', ')}
      />
      <TextArea
        name="footerHtml"
        rows={3}
        label={t('collections.footer')}
        hint={t('collections.footerHint')}
        defaultValue={collection.footerHtml}
      />
      <Switch
        name="isPublished"
        label={t('collections.published')}
        defaultChecked={collection.isPublished}
      />
    </ConfirmDialog>
  );
}

function DeleteDialog({ collection: { slug, title }, onClose }: DialogProps): ReactElement {
  const deleting = useAction(deleteCollection, onClose);
  return (
    <ConfirmDialog
      danger
      title={t('collections.deleteTitle', { title })}
      confirmLabel={t('collections.delete')}
      busy={deleting.isBusy}
      error={deleting.errorText}
      onConfirm={() => deleting.run(slug)}
      onClose={onClose}
    />
  );
}

export default function Collections(): ReactElement {
  const list = useResource(loadCollections);
  const [open, setOpen] = useState<{ edit?: Collection; delete?: Collection }>({});
  function close(): void {
    setOpen({});
    list.reload();
  }
  return (
    <Section
      title={t('collections.title')}
      description={t('collections.about')}
      action={
        <Button icon={Plus} onClick={() => setOpen({ edit: BLANK })}>
          {t('collections.add')}
        </Button>
      }
    >
      <Loaded resource={list}>
        {({ collections }) => (
          <Table
            label={t('collections.title')}
            rows={collections}
            keyOf={({ slug }) => slug}
            empty={null}
            columns={[
              {
                title: t('collections.name'),
                cell: ({ title }) => <span className="font-medium">{title}</span>,
              },
              {
                title: t('collections.address'),
                cell: ({ slug, isPublished }) =>
                  isPublished ? (
                    <Link to={collectionPathOf(slug)} className="link">
                      {collectionPathOf(slug)}
                    </Link>
                  ) : (
                    <Badge>{t('collections.hidden')}</Badge>
                  ),
              },
              {
                title: t('collections.rooms'),
                align: 'end',
                cell: ({ usernames }) => usernames.length,
              },
              {
                title: t('actions'),
                hideTitle: true,
                align: 'end',
                cell: (one) => (
                  <div className="flex justify-end gap-1">
                    {!FIXED_COLLECTIONS.includes(one.slug) && (
                      <Button size="sm" variant="ghost" onClick={() => setOpen({ delete: one })}>
                        {t('collections.delete')}
                      </Button>
                    )}
                    <Button size="sm" variant="secondary" onClick={() => setOpen({ edit: one })}>
                      {t('collections.edit')}
                    </Button>
                  </div>
                ),
              },
            ]}
          />
        )}
      </Loaded>
      {open.edit && (
        <EditDialog
          collection={open.edit}
          taken={list.data?.collections.map(({ slug }) => slug) ?? []}
          onClose={close}
        />
      )}
      {open.delete && <DeleteDialog collection={open.delete} onClose={close} />}
    </Section>
  );
}
