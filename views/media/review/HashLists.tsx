import { Fingerprint, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { deleteHashList, importHashes, loadHashLists } from '#actors/media/review.ts';
import { formatNumber } from '#views/locales/format.ts';
import { useAction } from '#views/shell/useAction.ts';
import { useResource } from '#views/shell/useResource.ts';
import { Button, IconButton } from '#views/ui/Button.tsx';
import { ConfirmDialog } from '#views/ui/ConfirmDialog.tsx';
import { SelectField, TextField } from '#views/ui/Field.tsx';
import { Loaded } from '#views/ui/Loaded.tsx';
import { Notice } from '#views/ui/Notice.tsx';
import { Section } from '#views/ui/Section.tsx';
import { EmptyState } from '#views/ui/States.tsx';
import { Table } from '#views/ui/Table.tsx';
import { TextArea } from '#views/ui/TextArea.tsx';
import { t } from '../texts.ts';

export function HashLists(): ReactElement {
  const lists = useResource(loadHashLists, {});
  const [dialog, setDialog] = useState<'add' | { name: string }>();
  const [file, setFile] = useState<File>();
  function close(): void {
    setDialog(undefined);
    setFile(undefined);
    lists.reload();
  }
  const adding = useAction(importHashes, close);
  const deletion = useAction(deleteHashList, close);

  return (
    <Section
      title={t('hashes.title')}
      description={t('hashes.text')}
      action={
        <Button icon={Plus} onClick={() => setDialog('add')}>
          {t('hashes.add')}
        </Button>
      }
    >
      {adding.isDone && <Notice tone="success">{t('hashes.added', adding.output)}</Notice>}
      <Loaded resource={lists}>
        {(data) => (
          <Table
            label={t('hashes.title')}
            rows={data.lists}
            keyOf={({ name }) => name}
            empty={<EmptyState icon={Fingerprint} title={t('hashes.empty')} />}
            columns={[
              { title: t('hashes.name'), cell: ({ name }) => name },
              { title: t('hashes.hashes'), align: 'end', cell: ({ count }) => formatNumber(count) },
              {
                title: t('library.deleteConfirm'),
                align: 'end',
                hideTitle: true,
                cell: ({ name }) => (
                  <IconButton
                    size="sm"
                    icon={Trash2}
                    label={t('library.delete', { name })}
                    onClick={() => setDialog({ name })}
                  />
                ),
              },
            ]}
          />
        )}
      </Loaded>
      {dialog === 'add' && (
        <ConfirmDialog
          title={t('hashes.add')}
          confirmLabel={t('hashes.add')}
          busy={adding.isBusy}
          error={adding.errorText}
          onClose={close}
          onConfirm={({ name = '', kind, hashes = '' }) =>
            adding.run({ name, kind: kind === 'pdq' ? kind : 'exact', source: file ?? hashes })
          }
        >
          <TextField name="name" label={t('hashes.name')} maxLength={60} required />
          <SelectField name="kind" label={t('hashes.kind')}>
            <option value="exact">{t('hashes.exact')}</option>
            <option value="pdq">{t('hashes.pdq')}</option>
          </SelectField>
          <TextArea
            name="hashes"
            label={t('hashes.hashes')}
            hint={t('hashes.hint')}
            spellCheck={false}
            required
            disabled={!!file}
          />
          <label className="flex flex-col gap-1.5 text-sm font-medium">
            {t('hashes.file')}
            <input
              type="file"
              accept=".txt,.csv"
              className="font-normal file:mr-3 file:h-8 file:cursor-pointer file:rounded-control file:bg-soft file:px-3 file:font-semibold"
              onChange={({ target }) => setFile(target.files?.[0])}
            />
          </label>
        </ConfirmDialog>
      )}
      {typeof dialog === 'object' && (
        <ConfirmDialog
          danger
          size="sm"
          title={t('library.delete', dialog)}
          description={t('hashes.deleteText')}
          confirmLabel={t('library.deleteConfirm')}
          busy={deletion.isBusy}
          error={deletion.errorText}
          onConfirm={() => deletion.run({ params: dialog })}
          onClose={close}
        />
      )}
    </Section>
  );
}
