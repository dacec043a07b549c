import clsx from 'clsx';
import { Crown, Gem, Sparkle, Video } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '../ui/Badge.tsx';
import { t } from './texts.ts';

/** Each mark has a shape as well as a colour, for those who cannot tell the colours apart. */
const MODEL = { icon: Video, label: 'marks.model', ink: 'text-danger' } as const;
const BANDS = [
  { floor: 1000, icon: Crown, label: 'marks.band1000', ink: 'text-accent-ink' },
  { floor: 100, icon: Gem, label: 'marks.band100', ink: 'text-info' },
  { floor: 1, icon: Sparkle, label: 'marks.band1', ink: 'text-success' },
] as const;

interface UserNameProps {
  username: string;
  band: number;
  isModel: boolean;
  /** The model whose room this is. */
  isHost?: boolean;
}

export function UserName({ username, band, isModel, isHost }: UserNameProps): ReactElement {
  if (isHost) {
    return (
      <span className="font-semibold text-danger">
        <Badge tone="danger" className="h-4.5! align-[1px]">
          {t('marks.host')}
        </Badge>{' '}
        {username}
      </span>
    );
  }
  const mark = isModel ? MODEL : BANDS.find(({ floor }) => band >= floor);
  return (
    <span
      className={clsx('font-semibold', mark?.ink ?? 'text-muted')}
      title={mark && t(mark.label)}
    >
      {mark && <mark.icon aria-hidden className="mr-1 inline size-3.5 align-[-2px]" />}
      {username}
    </span>
  );
}
