import { CameraOff, EyeOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SnapshotFrom } from 'xstate';
import type {
  Cam2camEvent,
  cam2camMachine,
  ShareTerms,
} from '#machines/cam2cam/cam2cam.machine.ts';
import { describeFailure } from '../locales/failure.ts';
import { CameraView } from '../stream/CameraView.tsx';
import { t as consoleText } from '../stream/console/texts.ts';
import { FrameMessage } from '../stream/FrameMessage.tsx';
import { Badge } from '../ui/Badge.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Spinner } from '../ui/Spinner.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';

export interface SharingProps {
  snapshot: SnapshotFrom<typeof cam2camMachine>;
  send: (event: Cam2camEvent) => void;
  /** The model's. */
  name: string;
}

export function ShareDialog(props: SharingProps & { terms: ShareTerms }): ReactElement {
  const { snapshot, send, name, terms } = props;
  const { stream, problem, error } = snapshot.context;
  return (
    <ConfirmDialog
      title={t('title')}
      description={t('description', { name })}
      confirmLabel={t(problem ? 'retry' : 'confirm')}
      disabled={snapshot.hasTag('busy')}
      error={error ? describeFailure(error) : undefined}
      onConfirm={() =>
        send(problem ? { type: 'cam2cam.open' } : { type: 'cam2cam.confirm', terms })
      }
      onClose={() => send({ type: 'cam2cam.close' })}
    >
      <CameraView
        isOwn
        stream={stream}
        label={t('preview')}
        className="max-h-[40dvh] w-full rounded-card"
      >
        {stream && (
          <Badge tone="overlay" className="absolute top-2 left-2">
            <EyeOff className="size-3.5" />
            {t('previewOnly')}
          </Badge>
        )}
        {snapshot.hasTag('busy') && (
          <div
            role="status"
            className="absolute inset-0 grid place-content-center justify-items-center gap-3 px-6 text-center text-sm text-muted"
          >
            <Spinner decorative className="size-8" />
            {t('opening')}
          </div>
        )}
        {problem && (
          <FrameMessage
            role="alert"
            icon={CameraOff}
            title={consoleText(`camera.${problem}.title`)}
            text={consoleText(`camera.${problem}.text`)}
          />
        )}
      </CameraView>
      <p className="text-sm">
        {terms.pricePerMinute > 0 && (
          <TokenAmount amount={terms.pricePerMinute} className="mr-1 align-bottom" />
        )}
        {terms.pricePerMinute > 0 ? t('perMinute', { name }) : t('free')}
      </p>
    </ConfirmDialog>
  );
}
