import clsx from 'clsx';
import { useCallback, type ReactElement, type ReactNode } from 'react';

interface CameraViewProps {
  stream: MediaStream | null;
  label: string;
  /** One's own picture is shown as in a mirror, and never heard. */
  isOwn?: boolean;
  isAudible?: boolean;
  className?: string;
  children?: ReactNode;
}

/** A person's camera in a 4:3 frame. */
export function CameraView(props: CameraViewProps): ReactElement {
  const { stream, label, isOwn, isAudible, className, children } = props;
  const attach = useCallback(
    (video: HTMLVideoElement | null) => {
      if (video) video.srcObject = stream;
    },
    [stream],
  );
  return (
    <div
      data-theme="dark"
      className={clsx(
        '@container relative aspect-4/3 overflow-hidden bg-stage text-ink',
        className,
      )}
    >
      <video
        ref={attach}
        autoPlay
        playsInline
        muted={isOwn || !isAudible}
        aria-label={label}
        className={clsx('absolute inset-0 size-full object-contain', isOwn && '-scale-x-100')}
      />
      {children}
    </div>
  );
}
