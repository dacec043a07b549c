import { Bot, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadOwnPersonas, savePersona } from '#actors/ai/calls.ts';
import type { Gender } from '#protocol/account/user.ts';
import { MINIMUM_PERSONA_AGE, type PersonaFields } from '#protocol/ai/records.ts';
import { formatNumber } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Table, type Column } from '../ui/Table.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { CharacterFields, characterOf } from './CharacterFields.tsx';
import { t } from './texts.ts';

type Saved = PersonaFields & { id: number; delivered: number };

function PersonaDialog({ saved, onClose }: { saved?: Saved; onClose: () => void }): ReactElement {
  const saving = useAction(savePersona, onClose);
  return (
    <ConfirmDialog
      size="lg"
      title={saved?.display_name ?? t('staff.add')}
      description={t('staff.rule')}
      confirmLabel={t('save')}
      busy={saving.isBusy}
      error={saving.errorText}
      onClose={onClose}
      onConfirm={({
        username = '',
        display_name = '',
        appearance = '',
        gender,
        age,
        ...values
      }) => {
        const facts = {
          username,
          display_name,
          appearance,
          gender: gender as Gender,
          age: Number(age),
        };
        saving.run({ id: saved?.id, body: { ...characterOf(values), ...facts } });
      }}
    >
      <div className="grid grid-cols-2 gap-4">
        <TextField
          name="display_name"
          required
          label={t('fields.name')}
          defaultValue={saved?.display_name}
        />
        <TextField
          name="username"
          required
          label={t('fields.username')}
          placeholder="name-ai"
          defaultValue={saved?.username}
        />
        <SelectField name="gender" label={t('fields.gender')} defaultValue={saved?.gender}>
          {(['f', 'm', 't'] as const).map((gender) => (
            <option key={gender} value={gender}>
              {t(`genders.${gender}`)}
            </option>
          ))}
        </SelectField>
        <TextField
          name="age"
          type="number"
          required
          min={MINIMUM_PERSONA_AGE}
          max={99}
          label={t('fields.age')}
          defaultValue={saved?.age ?? 30}
        />
      </div>
      <TextArea
        name="appearance"
        rows={2}
        maxLength={500}
        label={t('fields.appearance')}
        hint={t('fields.appearanceHint')}
        defaultValue={saved?.appearance}
      />
      <CharacterFields saved={saved} />
    </ConfirmDialog>
  );
}

export default function PersonasScreen(): ReactElement {
  const { hasAi } = useApp().config();
  const list = useResource(loadOwnPersonas, {});
  const [editing, edit] = useState<{ saved?: Saved }>();
  const columns: Column<Saved>[] = [
    {
      title: t('fields.name'),
      cell: ({ username, display_name }) => (
        <Link to={`/ai/${username}`} className="link">
          {display_name}
        </Link>
      ),
    },
    {
      title: t('staff.state'),
      cell: ({ is_active }) => (
        <Badge tone={is_active ? 'success' : 'neutral'}>
          {t(is_active ? 'staff.shown' : 'staff.hidden')}
        </Badge>
      ),
    },
    { title: t('staff.answers'), align: 'end', cell: ({ delivered }) => formatNumber(delivered) },
    {
      ...{ title: t('staff.edit'), align: 'end', hideTitle: true },
      cell: (saved) => (
        <Button size="sm" variant="secondary" onClick={() => edit({ saved })}>
          {t('staff.edit')}
        </Button>
      ),
    },
  ];
  return (
    <Section
      title={t('staff.title')}
      description={t('staff.text')}
      action={
        <Button icon={Plus} onClick={() => edit({})}>
          {t('staff.add')}
        </Button>
      }
    >
      {!hasAi && <Notice tone="warning">{t('staff.off')}</Notice>}
      <Loaded resource={list}>
        {({ personas }) => (
          <Table
            label={t('title')}
            columns={columns}
            rows={personas}
            keyOf={({ id }) => id}
            empty={<EmptyState icon={Bot} title={t('empty')} />}
          />
        )}
      </Loaded>
      {editing && (
        <PersonaDialog
          saved={editing.saved}
          onClose={() => {
            edit(undefined);
            list.reload();
          }}
        />
      )}
    </Section>
  );
}
