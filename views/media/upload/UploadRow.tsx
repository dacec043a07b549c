import { useSelector } from '@xstate/react';
import { CircleAlert, FileUp, RotateCw, X } from 'lucide-react';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { bindUploader } from '#actors/media/uploader.ts';
import { mediaEvents } from '#protocol/media/events.ts';
import type { OwnFile } from '#protocol/media/records.ts';
import { describeFailure } from '#views/locales/failure.ts';
import { formatNumber } from '#views/locales/format.ts';
import { useBoundActor } from '#views/shell/useBoundActor.ts';
import { useLobbyEvent } from '#views/shell/useLive.ts';
import { IconButton } from '#views/ui/Button.tsx';
import { Spinner } from '#views/ui/Spinner.tsx';
import { reword } from '../../locales/language.ts';
import { t } from '../texts.ts';

interface UploadRowProps {
  file: File;
  use: string;
  onReady: (uploaded: OwnFile) => void;
  onRemove: () => void;
}

/** Sends one file for as long as it is mounted. */
export function UploadRow({ file, use, onReady, onRemove }: UploadRowProps): ReactElement {
  const actor = useBoundActor((app) => bindUploader(app, file, use));
  const snapshot = useSelector(actor, (current) => current);
  const { progress, id, error, file: uploaded } = snapshot.context;
  const ready = snapshot.hasTag('ready') ? uploaded : undefined;
  const isFailed = snapshot.hasTag('failed');
  const stage = (['sending', 'paused', 'processing'] as const).find((tag) => snapshot.hasTag(tag));

  useLobbyEvent(mediaEvents.encoded, ({ upload_id }) => {
    if (upload_id === id) actor.send({ type: 'upload.changed' });
  });
  const report = useEffectEvent(onReady);
  useEffect(() => {
    if (ready) report(ready);
  }, [ready]);

  const percent = formatNumber(progress, { style: 'percent' });
  return (
    <li className="flex items-center gap-3">
      <span className="grid size-12 shrink-0 place-items-center overflow-hidden rounded-control bg-soft text-muted">
        {ready?.thumbnail_url ? (
          <img src={ready.thumbnail_url} alt="" className="size-12 object-cover" />
        ) : stage === 'processing' ? (
          <Spinner decorative className="size-5" />
        ) : isFailed ? (
          <CircleAlert className="size-5 text-danger" />
        ) : (
          <FileUp className="size-5" />
        )}
      </span>
      <div className="min-w-0 flex-1 text-sm">
        <p className="truncate font-medium">{file.name}</p>
        {isFailed ? (
          <p role="alert" className="text-danger">
            {uploaded?.reason
              ? reword(uploaded.reason)
              : describeFailure(error ?? t('upload.failed'))}
          </p>
        ) : (
          <p className="text-muted">{t(`upload.${stage ?? 'ready'}`, { percent })}</p>
        )}
        {(stage === 'sending' || stage === 'paused') && (
          <div
            role="progressbar"
            aria-label={file.name}
            aria-valuenow={Math.round(progress * 100)}
            className="mt-1 h-1.5 overflow-hidden rounded-full bg-soft"
          >
            <div
              className="h-full bg-accent transition-[width]"
              style={{ width: `${progress * 100}%` }}
            />
          </div>
        )}
      </div>
      {isFailed && (
        <IconButton
          size="sm"
          icon={RotateCw}
          label={t('upload.retry', { name: file.name })}
          onClick={() => actor.send({ type: 'upload.retry' })}
        />
      )}
      <IconButton
        size="sm"
        icon={X}
        label={t('upload.remove', { name: file.name })}
        onClick={onRemove}
      />
    </li>
  );
}
