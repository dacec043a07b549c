import { useState, type ReactElement } from 'react';
import { findBuyer } from '#actors/billing/calls.ts';
import { Promotions } from '../../promotions/staff/Promotions.tsx';
import { useAction } from '../../shell/useAction.ts';
import { Button } from '../../ui/Button.tsx';
import { TextField } from '../../ui/Field.tsx';
import { valuesOf } from '../../ui/form-values.ts';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { TabPanel, Tabs } from '../../ui/Tabs.tsx';
import { formatDollars } from '../dollars.ts';
import { Packs } from './Packs.tsx';
import { t } from './texts.ts';

const TABS = ['packs', 'promotions', 'buyers'] as const;

function Buyers(): ReactElement {
  const find = useAction(findBuyer);
  const buyer = find.isDone && find.output;
  return (
    <Section title={t('buyers.title')}>
      <form
        className="flex items-end gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          find.run(valuesOf(event.currentTarget).username ?? '');
        }}
      >
        <TextField required name="username" label={t('buyers.username')} className="w-64" />
        <Button type="submit" variant="secondary" busy={find.isBusy} className="h-11">
          {t('buyers.find')}
        </Button>
      </form>
      {find.errorText && <Notice tone="error">{find.errorText}</Notice>}
      {buyer && (
        <Notice title={buyer.isSuperWhale ? t('buyers.whale') : undefined}>
          {t('buyers.standing', {
            total: formatDollars(buyer.total),
            percent: buyer.fraud_percent,
          })}
        </Notice>
      )}
    </Section>
  );
}

const PANELS = { packs: Packs, promotions: Promotions, buyers: Buyers };

export default function ShopScreen(): ReactElement {
  const [tab, setTab] = useState<(typeof TABS)[number]>('packs');
  const Panel = PANELS[tab];
  return (
    <Tabs
      label={t('tabs.label')}
      tabs={TABS.map((value) => ({ value, label: t(`tabs.${value}`) }))}
      value={tab}
      onChange={setTab}
    >
      <TabPanel value={tab} className="gap-4 pt-4 sm:gap-6">
        <Panel />
      </TabPanel>
    </Tabs>
  );
}
