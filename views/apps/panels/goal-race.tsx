import { Flag } from 'lucide-react';
import { goalRace } from '#protocol/apps/catalogue/goal-race.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { defineLook } from '../look.ts';
import { colourOf, Meter } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(
  goalRace,
  Flag,
  function GoalRace({ settings: { target, lanes }, state, options, onPick }) {
    return lanes.map(({ label }, lane) => {
      const option = options[lane];
      const total = state.totals[lane] ?? 0;
      return (
        <div key={lane} className="flex items-center gap-3">
          <div className="min-w-0 flex-1">
            <p className="mb-1 flex justify-between gap-2 text-sm">
              <span className="font-semibold wrap-anywhere">{label}</span>
              <span className="shrink-0 text-muted tabular-nums">
                {total} / {target}
              </span>
            </p>
            <Meter
              label={label}
              value={total}
              max={target}
              colour={colourOf(lane)}
              className="h-3"
            />
          </div>
          {state.winner === lane && <Badge tone="success">{t('panel.winner')}</Badge>}
          {option && (
            <Button
              size="sm"
              variant="secondary"
              aria-label={t('panel.backLane', { name: label })}
              disabled={!onPick}
              onClick={() => onPick?.(option)}
            >
              {t('panel.back')}
            </Button>
          )}
        </div>
      );
    });
  },
);
