import { Cctv } from 'lucide-react';
import { ptzVoyeur } from '#protocol/apps/catalogue/ptz-voyeur.ts';
import { HOME_AIM } from '#protocol/toys/rules.ts';
import { formatDuration } from '../../locales/format.ts';
import { useNow } from '../../shell/useNow.ts';
import { defineLook } from '../look.ts';
import { OfferTile } from '../OfferTile.tsx';
import { Aside } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(ptzVoyeur, Cctv, function PtzVoyeur(panel) {
  const {
    settings,
    state: { held },
    skewMs,
    options,
    onPick,
  } = panel;
  const secondsLeft = Math.max(0, Math.floor(((held?.untilMs ?? 0) - useNow() - skewMs) / 1000));
  const { pan, zoom } = (held && settings.views[held.view]) ?? HOME_AIM;
  return (
    <>
      <div className="flex items-center gap-4">
        <svg
          aria-hidden
          viewBox="-50 -50 100 100"
          className="size-28 shrink-0 rounded-full bg-soft"
        >
          <path
            d="M0 0-30-50H30Z"
            className="fill-accent/60 transition-transform duration-1000"
            style={{ transform: `rotate(${pan}deg) scaleX(${1 / zoom})` }}
          />
          {settings.views.map((view, index) => (
            <circle
              key={index}
              cy="-42"
              r="3"
              transform={`rotate(${view.pan})`}
              className="fill-muted"
            />
          ))}
          <circle r="6" className="fill-ink" />
        </svg>
        <div className="flex min-w-0 flex-1 flex-col gap-1.5">
          {settings.views.map(({ label }, view) => (
            <OfferTile
              key={view}
              option={options[view]}
              isLit={held?.view === view}
              {...{ label, onPick }}
            />
          ))}
        </div>
      </div>
      <Aside>
        {held
          ? t('panel.held', { name: held.name, time: formatDuration(secondsLeft) })
          : t('panel.hold', settings)}
      </Aside>
    </>
  );
});
