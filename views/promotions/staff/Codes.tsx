import { Pencil, Plus, Ticket } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { saveCode } from '#actors/promotions/calls.ts';
import { MIN_CODE_LENGTH, type PromoCode } from '#protocol/promotions/routes.ts';
import { formatDate } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { t } from '../texts.ts';

type Row = PromoCode & { uses: number };

const BLANK: PromoCode = {
  code: '',
  tokens: 25,
  spins: 0,
  max_uses: 100,
  expires_at: null,
  is_active: true,
};

const codeOf = (values: Record<string, string>): PromoCode => ({
  code: values.code ?? '',
  tokens: Number(values.tokens),
  spins: Number(values.spins),
  max_uses: values.max_uses ? Number(values.max_uses) : null,
  expires_at: values.last_day ? `${values.last_day}T23:59:59Z` : null,
  is_active: 'is_active' in values,
});

function CodeDialog({
  code,
  onDone,
  onClose,
}: {
  code: PromoCode;
  onDone: () => void;
  onClose: () => void;
}): ReactElement {
  const save = useAction(saveCode, onDone);
  const isNew = code === BLANK;
  return (
    <ConfirmDialog
      {...{ onClose, size: 'md', busy: save.isBusy, error: save.errorText }}
      title={isNew ? t('staff.addCode') : t('staff.editCode', code)}
      confirmLabel={t('staff.save')}
      onConfirm={(values) => save.run({ body: { ...codeOf(values), isNew } })}
    >
      <TextField
        required
        name="code"
        label={t('code.label')}
        minLength={MIN_CODE_LENGTH}
        maxLength={40}
        defaultValue={code.code}
        readOnly={!isNew}
      />
      <div className="grid grid-cols-2 gap-4">
        <TextField
          required
          name="tokens"
          type="number"
          min={0}
          label={t('staff.tokens')}
          defaultValue={code.tokens}
        />
        <TextField
          required
          name="spins"
          type="number"
          min={0}
          label={t('staff.spins')}
          defaultValue={code.spins}
        />
        <TextField
          name="max_uses"
          type="number"
          min={1}
          label={t('staff.maxUses')}
          defaultValue={code.max_uses ?? ''}
        />
        <TextField
          name="last_day"
          type="date"
          label={t('staff.lastDay')}
          defaultValue={code.expires_at?.slice(0, 10)}
        />
      </div>
      <Switch name="is_active" label={t('staff.active')} defaultChecked={code.is_active} />
    </ConfirmDialog>
  );
}

export function Codes({ codes, reload }: { codes: Row[]; reload: () => void }): ReactElement {
  const [open, setOpen] = useState<PromoCode>();
  const columns: Column<Row>[] = [
    { title: t('code.label'), cell: ({ code }) => <span className="font-semibold">{code}</span> },
    {
      title: t('staff.status'),
      cell: ({ is_active }) => (
        <Badge tone={is_active ? 'success' : 'neutral'}>
          {t(is_active ? 'staff.active' : 'staff.off')}
        </Badge>
      ),
    },
    {
      title: t('staff.lastDay'),
      cell: ({ expires_at }) =>
        expires_at ? formatDate(expires_at, { dateStyle: 'medium', timeZone: 'UTC' }) : '–',
    },
    { title: t('staff.tokens'), align: 'end', cell: ({ tokens }) => tokens },
    { title: t('staff.spins'), align: 'end', cell: ({ spins }) => spins },
    {
      title: t('staff.uses'),
      align: 'end',
      cell: ({ uses, max_uses }) => (max_uses ? `${uses} / ${max_uses}` : uses),
    },
    {
      ...{ title: t('staff.change'), align: 'end', hideTitle: true },
      cell: (row) => (
        <IconButton
          size="sm"
          icon={Pencil}
          label={t('staff.editCode', row)}
          onClick={() => setOpen(row)}
        />
      ),
    },
  ];
  const add = (
    <Button icon={Plus} onClick={() => setOpen(BLANK)}>
      {t('staff.addCode')}
    </Button>
  );
  return (
    <Section title={t('staff.codes')} description={t('staff.codesText')} action={add}>
      <Table
        label={t('staff.codes')}
        columns={columns}
        rows={codes}
        keyOf={({ code }) => code}
        empty={<EmptyState icon={Ticket} title={t('staff.noCodes')} />}
      />
      {open && (
        <CodeDialog
          code={open}
          onClose={() => setOpen(undefined)}
          onDone={() => {
            setOpen(undefined);
            reload();
          }}
        />
      )}
    </Section>
  );
}
