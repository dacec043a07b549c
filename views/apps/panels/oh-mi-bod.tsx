import clsx from 'clsx';
import { Flame } from 'lucide-react';
import { ohMiBod } from '#protocol/apps/catalogue/oh-mi-bod.ts';
import { formatDuration, formatPercent } from '../../locales/format.ts';
import { useNow } from '../../shell/useNow.ts';
import { defineLook } from '../look.ts';
import { Aside, Headline } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(ohMiBod, Flame, function OhMiBod({ settings, state, skewMs }) {
  const secondsLeft = Math.ceil((state.untilMs - useNow() - skewMs) / 1000);
  const streak = secondsLeft > 0 ? state.streak : 0;
  const steps = Math.ceil(100 / settings.streakStep);
  const next = Math.min(100, (streak + 1) * settings.streakStep);
  return (
    <>
      <div aria-hidden className="flex h-16 items-end gap-1">
        {Array.from({ length: steps }, (_, step) => (
          <span
            key={step}
            style={{ height: `${(100 * (step + 1)) / steps}%` }}
            className={clsx(
              'flex-1 rounded-t-md transition-colors duration-500',
              step < streak ? 'bg-accent' : step === streak ? 'bg-accent/35' : 'bg-line',
            )}
          />
        ))}
      </div>
      <Headline>{t('panel.nextStrength', { strength: formatPercent(next) })}</Headline>
      <p className="text-sm">{t('panel.perSecond', { count: settings.tokensPerSecond })}</p>
      <Aside>
        {streak > 0
          ? t('panel.streakEnds', { time: formatDuration(secondsLeft) })
          : t('panel.streak', settings)}
      </Aside>
    </>
  );
});
