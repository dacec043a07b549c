import { Droplets } from 'lucide-react';
import { fillTheTank, levelAt } from '#protocol/apps/catalogue/fill-the-tank.ts';
import { useNow } from '../../shell/useNow.ts';
import { defineLook } from '../look.ts';
import { Aside, Headline } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(fillTheTank, Droplets, function FillTheTank({ settings, state, skewMs }) {
  const level = Math.ceil(levelAt(settings, state, useNow() + skewMs));
  return (
    <div className="flex items-center gap-4">
      <div
        aria-hidden
        className="relative h-32 w-20 shrink-0 overflow-hidden rounded-t-lg rounded-b-3xl border-4 border-line-strong bg-soft"
      >
        <div
          className="absolute inset-x-0 bottom-0 bg-linear-to-t from-sky-600 to-sky-300 transition-[height] duration-1000"
          style={{ height: `${(100 * level) / settings.capacity}%` }}
        />
        <div className="absolute inset-y-0 left-0 w-3 bg-[repeating-linear-gradient(transparent_0_22px,gray_22px_24px)]" />
      </div>
      <div className="flex flex-col gap-1">
        <Headline>{settings.reward}</Headline>
        <p className="text-sm font-semibold">
          {t('panel.toGo', { count: settings.capacity - level })}
        </p>
        <Aside>{t('panel.leak', settings)}</Aside>
        {state.fills > 0 && <Aside>{t('panel.fills', { count: state.fills })}</Aside>}
      </div>
    </div>
  );
});
