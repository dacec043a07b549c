import type { ReactElement } from 'react';
import { saveShop } from '#actors/media/manager.ts';
import type { ShopSettings } from '#protocol/media/manager-routes.ts';
import { useAction } from '#views/shell/useAction.ts';
import { TextField } from '#views/ui/Field.tsx';
import { Section } from '#views/ui/Section.tsx';
import { Switch } from '#views/ui/Toggles.tsx';
import { t } from '../texts.ts';
import { SavedForm } from './SavedForm.tsx';

export function ShopForm({
  shop,
  onSaved,
}: {
  shop: ShopSettings;
  onSaved: () => void;
}): ReactElement {
  const saving = useAction(saveShop, onSaved);
  const save = (values: Record<string, string>): void =>
    saving.run({
      body: {
        sells_all: 'sells_all' in values,
        sell_all_percent_off: Number(values.percent),
        is_watermarked: 'is_watermarked' in values,
      },
    });
  return (
    <Section title={t('shop.title')}>
      <SavedForm saving={saving} onSave={save}>
        <Switch
          name="sells_all"
          label={t('shop.sellAll')}
          hint={t('shop.sellAllHint')}
          defaultChecked={shop.sells_all}
        />
        <TextField
          name="percent"
          type="number"
          label={t('shop.percent')}
          min={0}
          max={90}
          required
          defaultValue={shop.sell_all_percent_off}
          className="max-w-64"
        />
        <Switch
          name="is_watermarked"
          label={t('shop.watermark')}
          hint={t('shop.watermarkHint')}
          defaultChecked={shop.is_watermarked}
        />
      </SavedForm>
    </Section>
  );
}
