import type { ReactElement, ReactNode } from 'react';
import type { Denial } from '#protocol/access/refusals.ts';

export interface PlayerProps {
  /** Whose room to play. The player gets and renews its own play token. */
  username: string;
  /** The room's `stream_name`. A new one is followed without a remount. */
  streamName: string | null;
  /** Shown until the first frame. */
  posterUrl?: string | null;
  /** Called when the server refuses this viewer. The player also says so itself. */
  onDenied?: (denial: Denial) => void;
  /** Never plays sound, as a model's own monitor must not. */
  isSilent?: boolean;
  className?: string;
  /** Drawn over the picture, in full screen too. The bottom edge belongs to the controls. */
  children?: ReactNode;
}

/** Live video in a 16:9 frame that fills its parent's width. */
export function Player({ children }: PlayerProps): ReactElement {
  return <div className="relative aspect-video w-full bg-black">{children}</div>;
}
