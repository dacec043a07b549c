import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface FrameMessageProps {
  icon: LucideIcon;
  title: string;
  text: string;
  role?: 'alert' | 'status';
  /** One button. */
  children?: ReactNode;
}

/** Says, over a video frame, why it has no picture. The frame must be a dark-themed container. */
export function FrameMessage({
  icon: Icon,
  title,
  text,
  role = 'status',
  children,
}: FrameMessageProps): ReactElement {
  return (
    <div
      role={role}
      className="absolute inset-0 flex animate-fade flex-col items-center justify-center bg-stage/85 px-6 text-center"
    >
      <Icon className="mb-2 size-6 shrink-0 text-accent-ink @lg:size-9" />
      <p className="font-display font-semibold @lg:text-xl">{title}</p>
      <p className="mt-1 max-w-md text-sm text-muted">{text}</p>
      {children && <div className="mt-3">{children}</div>}
    </div>
  );
}
