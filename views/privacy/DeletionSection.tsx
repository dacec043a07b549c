import { useState, type ReactElement, type ReactNode } from 'react';
import { cancelDeletion, requestDeletion } from '#actors/privacy/calls.ts';
import type { DeletionStanding } from '#protocol/privacy/routes.ts';
import { OwnerDialog } from '../account/OwnerDialog.tsx';
import { formatCents } from '../ledger/format.ts';
import { formatDate, formatNumber } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

interface Props {
  standing: DeletionStanding;
  onChange: () => void;
}

function Points({ texts }: { texts: (string | false)[] }): ReactElement {
  return (
    <ul className="mt-1 flex list-disc flex-col gap-1 pl-5">
      {texts.map((text) => text && <li key={text}>{text}</li>)}
    </ul>
  );
}

function Consequences({ standing }: Pick<Props, 'standing'>): ReactElement {
  const { tokens, unpaid_cents, obstacles, retained, retention_years } = standing;
  const part = (title: string, texts: (string | false)[]): ReactNode => (
    <div className="text-sm text-muted">
      <h3 className="font-semibold text-ink">{title}</h3>
      <Points texts={texts} />
    </div>
  );
  return (
    <div className="grid gap-4 md:grid-cols-2">
      {part(t('goes.title'), [
        t('goes.profile'),
        t('goes.purchases'),
        tokens > 0 && t('goes.tokens', { amount: formatNumber(tokens) }),
        unpaid_cents > 0 &&
          !obstacles.includes('earnings') &&
          t('goes.earnings', { amount: formatCents(unpaid_cents) }),
      ])}
      {part(t('stays.title'), [
        t('stays.ledger'),
        ...retained.map((kind) => t(`stays.${kind}`, { count: retention_years })),
        t('stays.legal'),
      ])}
    </div>
  );
}

function DeleteDialog({
  standing,
  onChange,
  onClose,
}: Props & { onClose: () => void }): ReactElement {
  const deleting = useAction(requestDeletion, () => {
    onChange();
    onClose();
  });
  return (
    <OwnerDialog
      danger
      title={t('deletion.question')}
      description={t('deletion.confirm', { count: standing.grace_days })}
      confirmLabel={t('deletion.action')}
      action={deleting}
      onConfirm={(body) => deleting.run({ body })}
      onClose={onClose}
    />
  );
}

export function DeletionSection({ standing, onChange }: Props): ReactElement {
  const { closes_at, obstacles } = standing;
  const [isAsking, setAsking] = useState(false);
  const keeping = useAction(cancelDeletion, onChange);
  const isUnsettled = obstacles.length > 0;
  return (
    <Section title={t('deletion.title')} description={t('deletion.lead')}>
      {closes_at && (
        <Notice tone="warning">
          {isUnsettled
            ? t('deletion.waiting')
            : t('deletion.due', { date: formatDate(closes_at, { dateStyle: 'long' }) })}
        </Notice>
      )}
      {isUnsettled && (
        <Notice title={t('obstacles.title')}>
          <Points texts={obstacles.map((one) => t(`obstacles.${one}`))} />
        </Notice>
      )}
      <Consequences standing={standing} />
      {keeping.errorText && <Notice tone="error">{keeping.errorText}</Notice>}
      <Button
        className="self-start"
        variant={closes_at ? 'primary' : 'danger'}
        busy={keeping.isBusy}
        disabled={!closes_at && isUnsettled}
        onClick={() => (closes_at ? keeping.run({}) : setAsking(true))}
      >
        {t(closes_at ? 'deletion.keep' : 'deletion.action')}
      </Button>
      {isAsking && <DeleteDialog {...{ standing, onChange }} onClose={() => setAsking(false)} />}
    </Section>
  );
}
