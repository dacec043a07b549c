import { Gauge, RotateCw, Vibrate } from 'lucide-react';
import { motorbunny } from '#protocol/apps/catalogue/motorbunny.ts';
import { formatPercent } from '../../locales/format.ts';
import { defineLook } from '../look.ts';
import { OfferTile } from '../OfferTile.tsx';
import { t } from '../texts.ts';

const MOTORS = [
  { setting: 'strength', name: 'vibration', Icon: Vibrate },
  { setting: 'rotation', name: 'rotation', Icon: RotateCw },
] as const;

export default defineLook(motorbunny, Gauge, function Motorbunny({ settings, options, onPick }) {
  return settings.rides.map((ride, index) => (
    <OfferTile key={index} option={options[index]} label={ride.label} onPick={onPick}>
      <span className="flex w-full items-center gap-4 text-xs text-muted tabular-nums">
        {MOTORS.map(({ setting, name, Icon }) => (
          <span key={name} className="flex w-20 items-center gap-1.5">
            <span
              className="rounded-full p-0.75"
              style={{ background: `conic-gradient(#ffb224 ${ride[setting]}%, #8884 0)` }}
            >
              <Icon
                role="img"
                aria-label={t(`panel.${name}`)}
                className="size-6 rounded-full bg-raised p-1 text-ink"
              />
            </span>
            {formatPercent(ride[setting])}
          </span>
        ))}
        <span className="ml-auto">{t('panel.seconds', ride)}</span>
      </span>
    </OfferTile>
  ));
});
