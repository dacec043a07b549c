import { Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { downloadData, loadStanding } from '#actors/privacy/calls.ts';
import { OwnerDialog } from '../account/OwnerDialog.tsx';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { DeletionSection } from './DeletionSection.tsx';
import { t } from './texts.ts';

function ExportDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { toast } = useApp();
  const downloading = useAction(downloadData, () => {
    toast({ appearance: 'success', text: t('export.started') });
    onClose();
  });
  return (
    <OwnerDialog
      title={t('export.title')}
      description={t('export.confirm')}
      confirmLabel={t('export.action')}
      action={downloading}
      onConfirm={(body) => downloading.run({ body })}
      onClose={onClose}
    />
  );
}

export default function DataScreen(): ReactElement {
  const standing = useResource(loadStanding, {});
  const [isExporting, setExporting] = useState(false);
  return (
    <>
      <Section
        title={t('export.title')}
        description={t('export.lead')}
        action={
          <Button variant="secondary" icon={Download} onClick={() => setExporting(true)}>
            {t('export.action')}
          </Button>
        }
      />
      <Loaded resource={standing}>
        {(found) => <DeletionSection standing={found} onChange={standing.reload} />}
      </Loaded>
      {isExporting && <ExportDialog onClose={() => setExporting(false)} />}
    </>
  );
}
