import { ThumbsDown, ThumbsUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { rate } from '#actors/shows/rating.ts';
import type { RatingMode } from '#protocol/shows/routes.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { t } from './texts.ts';

const THUMBS = [
  { rating: 'RATE_UP', icon: ThumbsUp },
  { rating: 'RATE_DOWN', icon: ThumbsDown },
] as const;

interface ThumbsProps {
  username: string;
  mode: RatingMode;
  onRated: () => void;
}

export function Thumbs({ username, mode, onRated }: ThumbsProps): ReactElement {
  const app = useApp();
  const action = useAction(rate, () => {
    app.toast({ appearance: 'success', text: t('rating.thanks') });
    onRated();
  });
  return (
    <div className="flex flex-col gap-3">
      <div className="grid grid-cols-2 gap-2">
        {THUMBS.map(({ rating, icon }) => (
          <Button
            key={rating}
            icon={icon}
            variant="secondary"
            busy={action.isBusy && action.input?.rating === rating}
            onClick={() => action.run({ username, mode, rating })}
          >
            {t(`rating.${rating}`)}
          </Button>
        ))}
      </div>
      {action.errorText && <Notice tone="error">{action.errorText}</Notice>}
    </div>
  );
}
