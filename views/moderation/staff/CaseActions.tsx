import { useState, type ReactElement } from 'react';
import { actInCase } from '#actors/moderation/staff.ts';
import {
  DETAILS_LENGTH,
  type CaseAction,
  type CaseActionType,
  type CaseRecord,
} from '#protocol/moderation/cases.ts';
import { useAction } from '../../shell/useAction.ts';
import { Button, type ButtonLook } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { TextArea } from '../../ui/TextArea.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';
import { SuspensionField } from './parts.tsx';
import { t } from './texts.ts';

type Asking = Exclude<CaseActionType, 'claim' | 'hide'>;

const LOOKS: Partial<Record<CaseActionType, ButtonLook['variant']>> = {
  act: 'primary',
  locate: 'primary',
  escalate: 'danger',
};
const READ_BY_OWNER: Asking[] = ['act', 'refer', 'grant', 'deny'];

function Fields({ type, record }: { type: Asking; record: CaseRecord }): ReactElement {
  if (type === 'locate') return <TextField name="address" required label={t('case.address')} />;
  return (
    <>
      {type === 'dismiss' && record.reason === 'non_consent' && (
        <Notice tone="warning">{t('fields.consent')}</Notice>
      )}
      {type === 'act' && record.is_removable && (
        <Checkbox name="removes" defaultChecked label={t('fields.removes')} />
      )}
      {type === 'act' && record.owner && <SuspensionField />}
      {type === 'record_report' && (
        <>
          <TextField
            name="authority"
            required
            label={t('fields.authority')}
            defaultValue="NCMEC CyberTipline"
          />
          <TextField name="reference" required label={t('fields.reference')} />
        </>
      )}
      <TextArea
        name="note"
        required
        rows={3}
        maxLength={DETAILS_LENGTH}
        label={t(READ_BY_OWNER.includes(type) ? 'fields.explanation' : 'fields.note')}
      />
    </>
  );
}

export function CaseActions({
  record,
  onDone,
}: {
  record: CaseRecord;
  onDone: () => void;
}): ReactElement {
  const [asking, ask] = useState<Asking>();
  const acting = useAction(actInCase, () => {
    ask(undefined);
    onDone();
  });
  const take = (action: object): void =>
    acting.run({ params: { id: record.id }, body: action as CaseAction });

  function press(type: CaseActionType): void {
    acting.reset();
    if (type === 'claim' || type === 'hide') take({ type });
    else ask(type);
  }

  return (
    <>
      <div className="flex flex-wrap gap-2 border-t border-line pt-4">
        {record.actions.map((type) => (
          <Button
            key={type}
            size="sm"
            variant={LOOKS[type] ?? 'secondary'}
            busy={acting.isBusy && acting.input?.body.type === type}
            onClick={() => press(type)}
          >
            {t(`actions.${type}`)}
          </Button>
        ))}
      </div>
      {!asking && acting.errorText && <Notice tone="error">{acting.errorText}</Notice>}
      {asking && (
        <ConfirmDialog
          title={t(`actions.${asking}`)}
          description={t(`effects.${asking}`)}
          confirmLabel={t('actions.confirm')}
          danger={asking === 'escalate'}
          busy={acting.isBusy}
          error={acting.errorText}
          onClose={() => {
            acting.reset();
            ask(undefined);
          }}
          onConfirm={({ removes, suspend_days = '0', ...values }) =>
            take({
              ...values,
              type: asking,
              removes: !!removes,
              suspend_days: Number(suspend_days),
            })
          }
        >
          <Fields type={asking} record={record} />
        </ConfirmDialog>
      )}
    </>
  );
}
