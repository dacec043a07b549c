import { BellRing, MoonStar } from 'lucide-react';
import { disturbSleep } from '#protocol/apps/catalogue/disturb-sleep.ts';
import { formatDuration } from '../../locales/format.ts';
import { useNow } from '../../shell/useNow.ts';
import { defineLook } from '../look.ts';
import { Aside, Headline, PlayButton } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(disturbSleep, BellRing, function DisturbSleep(panel) {
  const {
    settings,
    state: { rings, quietUntilMs },
    skewMs,
    options,
    onPick,
  } = panel;
  const secondsLeft = Math.max(0, Math.floor(((quietUntilMs ?? 0) - useNow() - skewMs) / 1000));
  const Icon = quietUntilMs === null ? BellRing : MoonStar;
  return (
    <>
      <div className="flex items-center gap-4">
        <span className="grid size-20 shrink-0 place-items-center rounded-full bg-linear-to-b from-indigo-950 to-indigo-700 text-amber-200">
          <Icon key={rings} className="size-9 animate-tumble" />
        </span>
        <div className="flex flex-col gap-1">
          {quietUntilMs !== null && (
            <Headline>{t('panel.quiet', { time: formatDuration(secondsLeft) })}</Headline>
          )}
          <p className="text-sm">{t('panel.chime', settings)}</p>
          {rings > 0 && <Aside>{t('panel.rings', { count: rings })}</Aside>}
        </div>
      </div>
      <PlayButton
        options={options.map((one) => ({ ...one, label: t('panel.ring') }))}
        onPick={onPick}
      />
    </>
  );
});
