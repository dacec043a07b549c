import { RotateCw, ScanFace, Upload } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { savePictures, scanAtProvider } from '#actors/verification/calls.ts';
import type { Application } from '#protocol/verification/application-routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { PicturesForm } from '../PicturesForm.tsx';
import { t } from '../texts.ts';

interface ProofStepProps {
  draft: Application;
  canScan: boolean;
  onChange: () => void;
}

export function ProofStep({ draft, canScan, onChange }: ProofStepProps): ReactElement {
  const [isUploading, setUploading] = useState(!canScan);
  const uploading = useAction(savePictures, onChange);
  const scanning = useAction(scanAtProvider);
  const refresh = (
    <Button size="sm" variant="secondary" icon={RotateCw} onClick={onChange}>
      {t('proof.refresh')}
    </Button>
  );

  return (
    <>
      {draft.scan === 'pending' && <Notice action={refresh}>{t('proof.scanPending')}</Notice>}
      {draft.scan === 'failed' && <Notice tone="warning">{t('proof.scanFailed')}</Notice>}
      {scanning.errorText && <Notice tone="error">{scanning.errorText}</Notice>}
      {canScan && (
        <div className="flex gap-2 max-sm:flex-col">
          <Button
            variant={isUploading ? 'secondary' : 'primary'}
            icon={ScanFace}
            busy={scanning.isBusy}
            onClick={() => scanning.run()}
          >
            {t('proof.scan')}
          </Button>
          {!isUploading && (
            <Button variant="secondary" icon={Upload} onClick={() => setUploading(true)}>
              {t('proof.upload')}
            </Button>
          )}
        </div>
      )}
      {isUploading && (
        <PicturesForm
          submitLabel={t('proof.save')}
          isBusy={uploading.isBusy}
          error={uploading.errorText}
          onSubmit={(body) => uploading.run({ body })}
        >
          {t('proof.uploadText')}
          <span className="mt-2 block font-display text-2xl font-bold tracking-widest text-ink">
            {draft.liveness_code}
          </span>
        </PicturesForm>
      )}
    </>
  );
}
