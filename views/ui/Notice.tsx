import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export const NOTICE_TONES = {
  success: { icon: CircleCheck, fill: 'bg-success-soft', ink: 'text-success' },
  error: { icon: CircleAlert, fill: 'bg-danger-soft', ink: 'text-danger' },
  info: { icon: Info, fill: 'bg-info-soft', ink: 'text-info' },
  warning: { icon: TriangleAlert, fill: 'bg-warning-soft', ink: 'text-warning' },
};

interface NoticeProps {
  tone?: keyof typeof NOTICE_TONES;
  title?: string;
  /** A small button at the end. */
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** A message within a page or a form. An error is read aloud at once. */
export function Notice({
  tone = 'info',
  title,
  action,
  className,
  children,
}: NoticeProps): ReactElement {
  const { icon: Icon, fill, ink } = NOTICE_TONES[tone];
  return (
    <div
      role={tone === 'error' ? 'alert' : 'status'}
      className={clsx(
        'flex items-start gap-2.5 rounded-control p-3 text-sm text-ink',
        fill,
        className,
      )}
    >
      <Icon className={clsx('size-5 shrink-0', ink)} />
      <div className="min-w-0 flex-1 wrap-break-word">
        {title && <p className="font-semibold">{title}</p>}
        {children}
      </div>
      {action}
    </div>
  );
}
