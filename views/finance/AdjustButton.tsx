import { useState, type ReactElement } from 'react';
import { adjust } from '#actors/finance/calls.ts';
import { adjustmentKind, type AdjustmentKind } from '#protocol/finance/records.ts';
import { AskButton, type FieldOf } from '../ledger/AskButton.tsx';
import { ReasonField, UsernameField } from '../ledger/parts.tsx';
import { useApp } from '../shell/useApp.ts';
import { SelectField, TextField } from '../ui/Field.tsx';
import { t } from './texts.ts';

interface Preset {
  kind: AdjustmentKind;
  username: string;
}

function AdjustmentFields({ field, preset }: { field: FieldOf; preset?: Preset }): ReactElement {
  const [kind, setKind] = useState(preset?.kind ?? 'give');
  const step = kind === 'award' || kind === 'forfeit' ? 0.01 : 1;
  return (
    <>
      <UsernameField field={field} defaultValue={preset?.username} />
      <SelectField
        name="kind"
        label={t('adjustments.kind')}
        value={kind}
        onChange={(event) => setKind(event.target.value as AdjustmentKind)}
      >
        {adjustmentKind.options.map((one) => (
          <option key={one} value={one}>
            {t(`adjustments.kinds.${one}`)}
          </option>
        ))}
      </SelectField>
      {kind !== 'forgive' && (
        <TextField
          {...field('tokens')}
          label={t('tokens')}
          type="number"
          min={step}
          step={step}
          required
        />
      )}
      <ReasonField field={field} hint={t('adjustments.reasonHint')} />
    </>
  );
}

export function AdjustButton({
  label,
  preset,
  onDone,
}: {
  label: string;
  preset?: Preset;
  onDone: () => void;
}): ReactElement {
  const app = useApp();
  return (
    <AskButton
      {...(!preset && { variant: 'primary', size: 'md' })}
      label={label}
      title={t('adjustments.new')}
      confirmLabel={t('adjustments.make')}
      command={adjust}
      request={({ username = '', reason = '', kind, tokens }) => ({
        body: {
          username,
          reason,
          kind: kind as AdjustmentKind,
          tokens: tokens ? Number(tokens) : undefined,
        },
      })}
      onDone={() => {
        app.toast({ appearance: 'success', text: t('adjustments.made') });
        onDone();
      }}
    >
      {(field) => <AdjustmentFields {...{ field, preset }} />}
    </AskButton>
  );
}
