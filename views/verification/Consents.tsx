import { useState, type ReactElement, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { drawConsent, loadPartnerships, withdrawConsent } from '#actors/verification/calls.ts';
import { documentPath } from '#protocol/verification/legal-routes.ts';
import type { Partnership } from '#protocol/verification/partner-routes.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { PartnershipTable } from './PartnershipTable.tsx';
import { t } from './texts.ts';
import { useNews } from './useNews.ts';

interface DialogProps {
  host: Partnership;
  onClose: () => void;
}

function ConsentDialog({ host, onClose }: DialogProps): ReactElement {
  const navigate = useNavigate();
  const [isPublished, setPublished] = useState(false);
  const drawing = useAction(
    drawConsent,
    ({ document_id }) => void navigate(documentPath(document_id)),
  );
  return (
    <ConfirmDialog
      title={t('consents.consentTitle', host)}
      description={t('consents.consentText')}
      confirmLabel={t('steps.agreement.open')}
      {...{ onClose, busy: drawing.isBusy, error: drawing.errorText, disabled: !host.is_cleared }}
      onConfirm={({ download }) =>
        drawing.run({
          params: { id: String(host.id) },
          body: { allows_distribution: isPublished, allows_download: Boolean(download) },
        })
      }
    >
      {!host.is_cleared && <Notice tone="warning">{t('consents.clearFirst')}</Notice>}
      <Checkbox
        label={t('consents.publish')}
        checked={isPublished}
        onChange={({ target }) => setPublished(target.checked)}
      />
      {isPublished && <Checkbox name="download" label={t('consents.download')} />}
    </ConfirmDialog>
  );
}

function WithdrawDialog({ host, onClose }: DialogProps): ReactElement {
  const withdrawing = useAction(withdrawConsent, onClose);
  const what = host.status === 'invited' ? 'decline' : 'withdraw';
  return (
    <ConfirmDialog
      danger
      title={t(`consents.${what}Title`, host)}
      description={t(`consents.${what}Text`, host)}
      confirmLabel={t(`consents.${what}`)}
      {...{ onClose, busy: withdrawing.isBusy, error: withdrawing.errorText }}
      onConfirm={() => withdrawing.run({ params: { id: String(host.id) } })}
    />
  );
}

/** The rooms in which the user is, or is asked to be, a streaming partner. */
export function Consents(): ReactElement {
  const partnerships = useResource(loadPartnerships, {});
  const [open, setOpen] = useState<{ host: Partnership; Dialog: typeof ConsentDialog }>();
  useNews(partnerships.reload);

  const actions = (host: Partnership): ReactNode =>
    host.status !== 'withdrawn' && (
      <>
        <Button
          size="sm"
          variant="secondary"
          onClick={() => setOpen({ host, Dialog: WithdrawDialog })}
        >
          {t(host.status === 'invited' ? 'consents.decline' : 'consents.withdraw')}
        </Button>
        {host.status === 'invited' && (
          <Button size="sm" onClick={() => setOpen({ host, Dialog: ConsentDialog })}>
            {t('consents.accept')}
          </Button>
        )}
      </>
    );

  return (
    <Section title={t('consents.title')} description={t('consents.lead')}>
      <Loaded resource={partnerships}>
        {({ hosts }) => (
          <PartnershipTable
            label={t('consents.list')}
            rows={hosts}
            actions={actions}
            empty={<p className="text-sm text-muted">{t('consents.none')}</p>}
          />
        )}
      </Loaded>
      {open && (
        <open.Dialog
          host={open.host}
          onClose={() => {
            setOpen(undefined);
            partnerships.reload();
          }}
        />
      )}
    </Section>
  );
}
