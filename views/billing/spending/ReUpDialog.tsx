import { CreditCard } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadReUpPacks, startReUp } from '#actors/billing/calls.ts';
import { RE_UPS_PER_DAY } from '#protocol/billing/rules.ts';
import type { ModalProps } from '../../shell/Modals.tsx';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { useResource } from '../../shell/useResource.ts';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';
import { formatDollars } from '../dollars.ts';
import { nameOfCard } from '../names.ts';
import { ProductList } from '../ProductList.tsx';
import { t } from './texts.ts';

const USUAL_THRESHOLD = 30;

export default function ReUpDialog({ onClose }: ModalProps<'autoReUp'>): ReactElement {
  const app = useApp();
  const offered = useResource(loadReUpPacks);
  const [id, setId] = useState<string>();
  const { packs = [], suggestion } = offered.data ?? {};
  const chosen =
    packs.find(({ internal_id }) => internal_id === (id ?? suggestion?.internal_id)) ?? packs[0];
  const card = chosen?.cards[0];
  const start = useAction(startReUp, () => {
    app.toast({ appearance: 'success', text: t('reUp.started') });
    onClose();
  });

  function confirm({ threshold }: Record<string, string>): void {
    if (!chosen) return;
    const { internal_id, amount: expected_price } = chosen;
    start.run({
      body: {
        internal_id,
        expected_price,
        threshold: Number(threshold),
        cardId: card?.id,
        consent: true,
      },
    });
  }

  return (
    <ConfirmDialog
      {...{ onClose, size: 'md', title: t('reUp.title'), description: t('reUp.text') }}
      confirmLabel={t('reUp.agree')}
      disabled={!chosen}
      busy={start.isBusy}
      error={start.errorText}
      onConfirm={confirm}
    >
      <Loaded resource={offered}>
        {() =>
          chosen && card ? (
            <>
              <ProductList products={packs} chosen={chosen} onChoose={setId} />
              <TextField
                required
                name="threshold"
                type="number"
                min={1}
                max={1000}
                label={t('reUp.threshold')}
                defaultValue={USUAL_THRESHOLD}
              />
              <Checkbox
                key={chosen.internal_id}
                required
                label={t('reUp.consent', {
                  price: formatDollars(chosen.amount),
                  card: nameOfCard(card),
                  times: RE_UPS_PER_DAY,
                })}
              />
            </>
          ) : (
            <EmptyState icon={CreditCard} title={t('reUp.noCard')} text={t('reUp.noCardText')} />
          )
        }
      </Loaded>
    </ConfirmDialog>
  );
}
