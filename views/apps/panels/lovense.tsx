import { Vibrate } from 'lucide-react';
import { lovense, SPECIALS } from '#protocol/apps/catalogue/lovense.ts';
import { formatPercent } from '../../locales/format.ts';
import { t as toyText } from '../../toys/texts.ts';
import { Waveform } from '../../toys/Waveform.tsx';
import { TokenAmount } from '../../ui/TokenAmount.tsx';
import { defineLook } from '../look.ts';
import { OfferTile } from '../OfferTile.tsx';
import { Meter } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(lovense, Vibrate, function Lovense({ settings, options, onPick }) {
  const levels = settings.levels.toSorted((a, b) => a.from - b.from);
  return (
    <>
      <ul className="grid grid-cols-[auto_1fr_auto] items-center gap-x-3 gap-y-1.5 text-sm">
        {levels.map(({ from, strength, seconds }, index) => (
          <li key={index} className="col-span-full grid grid-cols-subgrid items-center">
            <span className="flex font-semibold">
              <TokenAmount amount={from} />+
            </span>
            <Meter label={t('panel.vibration')} value={strength} max={100} />
            <span className="text-right text-muted tabular-nums">
              {t('panel.level', { strength: formatPercent(strength), seconds })}
            </span>
          </li>
        ))}
      </ul>
      <div className="grid grid-cols-2 gap-2 empty:hidden">
        {SPECIALS.filter((name) => settings[name] > 0).map((name, index) => (
          <OfferTile
            key={name}
            option={options[index]}
            label={toyText(`patterns.${name}`)}
            onPick={onPick}
          >
            <span className="flex w-full items-end justify-between text-xs text-muted">
              <Waveform pattern={name} />
              {t('panel.seconds', { seconds: settings.patternSeconds })}
            </span>
          </OfferTile>
        ))}
      </div>
    </>
  );
});
