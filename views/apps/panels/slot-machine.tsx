import clsx from 'clsx';
import { Bell, Cherry, Clover, Gem, Star } from 'lucide-react';
import { lineOf, SLOT_ODDS, slotMachine, SYMBOLS } from '#protocol/apps/catalogue/slot-machine.ts';
import { defineLook } from '../look.ts';
import { colourOf, LastPlay, Odds, PlayButton, useIsFresh } from '../parts.tsx';
import { t } from '../texts.ts';

const ICONS = { star: Star, bell: Bell, cherry: Cherry, clover: Clover, gem: Gem };
const STRIP = 15;
const REEL_MS = 600;

export default defineLook(
  slotMachine,
  Cherry,
  function Slots({ settings, state: { last }, options, onPick }) {
    const isFresh = useIsFresh(last);
    const line = last ? lineOf(last.reels) : undefined;
    const lines = ['jackpot', 'triple', 'pair'] as const;
    return (
      <>
        <div aria-hidden className="mx-auto flex gap-2 rounded-2xl bg-stage p-2.5">
          {(last?.reels ?? [0, 2, 4]).map((shown, reel) => (
            <div key={reel} className="size-16 overflow-hidden rounded-lg bg-white/10">
              <div
                key={last?.number}
                className={clsx(isFresh && 'animate-reel')}
                style={{ animationDuration: `${(reel + 1) * REEL_MS}ms` }}
              >
                {Array.from({ length: STRIP }, (_, place) => {
                  const symbol = (shown + place) % SYMBOLS.length;
                  const Icon = ICONS[SYMBOLS[symbol] ?? 'star'];
                  return <Icon key={place} className="size-16 p-3" color={colourOf(symbol)} />;
                })}
              </div>
            </div>
          ))}
        </div>
        <LastPlay last={last} prize={line && settings[line]} afterMs={3 * REEL_MS} />
        <Odds
          chances={lines.map((one) => ({
            ...{ label: settings[one], chance: SLOT_ODDS[one], mark: t(`panel.${one}`) },
            isGolden: one === 'jackpot' && settings.isJackpotGolden,
          }))}
        />
        <PlayButton {...{ options, onPick }} />
      </>
    );
  },
);
