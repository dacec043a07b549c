import { PackageOpen, Pencil, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadPacks, savePack } from '#actors/billing/calls.ts';
import { audience, type Audience, type Pack } from '#protocol/billing/pack-routes.ts';
import { bonusOf } from '#protocol/billing/rules.ts';
import { formatNumber } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { formatDollars } from '../dollars.ts';
import { nameOfGoods } from '../names.ts';
import { t } from './texts.ts';

const MEMBERSHIPS = ['premium', 'vip', 'super_vip'] as const;
const BLANK: Pack = {
  ...{ id: '', tokens: 100, price_cents: 1099, is_on_sale: true, is_promoted: false },
  ...{ membership: null, audience: 'everyone', advert_ids: [], perks: [] },
};

const listOf = (text = '', separator: string): string[] =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

const packOf = (values: Record<string, string>): Pack => ({
  id: values.id ?? '',
  tokens: Number(values.tokens),
  price_cents: Math.round(Number(values.price) * 100),
  is_on_sale: 'is_on_sale' in values,
  is_promoted: 'is_promoted' in values,
  membership: MEMBERSHIPS.find((one) => one === values.membership) ?? null,
  audience: values.audience as Audience,
  advert_ids: listOf(values.advert_ids, ','),
  perks: listOf(values.perks, ';'),
});

function PackDialog({
  pack,
  onDone,
  onClose,
}: {
  pack: Pack;
  onDone: () => void;
  onClose: () => void;
}): ReactElement {
  const save = useAction(savePack, onDone);
  const isNew = pack === BLANK;
  return (
    <ConfirmDialog
      {...{ onClose, size: 'lg', busy: save.isBusy, error: save.errorText }}
      title={isNew ? t('packs.add') : t('packs.edit', pack)}
      confirmLabel={t('save')}
      onConfirm={(values) => save.run({ body: { ...packOf(values), isNew } })}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          required
          name="id"
          label={t('packs.id')}
          hint={t('packs.idHint')}
          defaultValue={pack.id}
          readOnly={!isNew}
        />
        <SelectField
          name="membership"
          label={t('packs.membership')}
          defaultValue={pack.membership ?? ''}
        >
          <option value="">{t('packs.tokensOnly')}</option>
          {MEMBERSHIPS.map((membership) => (
            <option key={membership} value={membership}>
              {nameOfGoods({ membership, tokens: 0 })}
            </option>
          ))}
        </SelectField>
        <TextField
          required
          name="tokens"
          type="number"
          min={0}
          label={t('packs.tokens')}
          defaultValue={pack.tokens}
        />
        <TextField
          required
          name="price"
          type="number"
          min={1}
          step={0.01}
          label={t('packs.price')}
          hint={t('packs.priceHint')}
          defaultValue={pack.price_cents / 100}
        />
        <SelectField name="audience" label={t('packs.audience')} defaultValue={pack.audience}>
          {audience.options.map((one) => (
            <option key={one} value={one}>
              {t(`audiences.${one}`)}
            </option>
          ))}
        </SelectField>
        <TextField
          name="advert_ids"
          label={t('packs.adverts')}
          hint={t('packs.advertsHint')}
          defaultValue={pack.advert_ids.join(', ')}
        />
      </div>
      <TextField
        name="perks"
        label={t('packs.perks')}
        hint={t('packs.perksHint')}
        defaultValue={pack.perks.join('; ')}
      />
      <Switch name="is_on_sale" label={t('packs.onSale')} defaultChecked={pack.is_on_sale} />
      <Switch name="is_promoted" label={t('packs.promoted')} defaultChecked={pack.is_promoted} />
    </ConfirmDialog>
  );
}

function Status({ pack, budget }: { pack: Pack; budget: number }): ReactElement {
  if (!pack.is_on_sale) return <Badge>{t('packs.off')}</Badge>;
  if (bonusOf(pack.tokens, pack.price_cents) > budget)
    return <Badge tone="warning">{t('packs.overBudget')}</Badge>;
  return <Badge tone="success">{t(pack.is_promoted ? 'packs.promoted' : 'packs.onSale')}</Badge>;
}

export function Packs(): ReactElement {
  const list = useResource(loadPacks);
  const [open, setOpen] = useState<Pack>();
  const budget = list.data?.promotion_left ?? 0;
  const columns: Column<Pack>[] = [
    { title: t('packs.id'), cell: ({ id }) => id },
    { title: t('packs.goods'), cell: nameOfGoods },
    { title: t('packs.audience'), cell: (pack) => t(`audiences.${pack.audience}`) },
    { title: t('status'), cell: (pack) => <Status {...{ pack, budget }} /> },
    {
      title: t('packs.bonus'),
      align: 'end',
      cell: ({ tokens, price_cents }) => formatNumber(bonusOf(tokens, price_cents)),
    },
    {
      title: t('packs.price'),
      align: 'end',
      cell: ({ price_cents }) => formatDollars(price_cents / 100),
    },
    {
      ...{ title: t('change'), align: 'end', hideTitle: true },
      cell: (pack) => (
        <IconButton
          size="sm"
          icon={Pencil}
          label={t('packs.edit', pack)}
          onClick={() => setOpen(pack)}
        />
      ),
    },
  ];
  const add = (
    <Button icon={Plus} onClick={() => setOpen(BLANK)}>
      {t('packs.add')}
    </Button>
  );

  return (
    <Section title={t('packs.title')} description={t('packs.text')} action={add}>
      <Loaded resource={list}>
        {({ packs }) => (
          <>
            <Notice tone={budget > 0 ? 'info' : 'warning'}>
              {t('packs.budget', { tokens: formatNumber(budget) })}
            </Notice>
            <Table
              label={t('packs.title')}
              columns={columns}
              rows={packs}
              keyOf={({ id }) => id}
              empty={<EmptyState icon={PackageOpen} title={t('packs.none')} />}
            />
          </>
        )}
      </Loaded>
      {open && (
        <PackDialog
          pack={open}
          onClose={() => setOpen(undefined)}
          onDone={() => {
            setOpen(undefined);
            list.reload();
          }}
        />
      )}
    </Section>
  );
}
