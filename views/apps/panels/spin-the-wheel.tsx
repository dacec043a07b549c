import { LoaderPinwheel } from 'lucide-react';
import { sum } from '#protocol/apps/app.ts';
import { spinTheWheel, wheelOdds } from '#protocol/apps/catalogue/spin-the-wheel.ts';
import { defineLook } from '../look.ts';
import { colourOf, LastPlay, Odds, PlayButton } from '../parts.tsx';

const SPIN_MS = 2500;
const TURNS = 4;

/** Each slice is as wide as its chance. */
export default defineLook(
  spinTheWheel,
  LoaderPinwheel,
  function Wheel({ settings: { slices }, state: { last }, options, onPick }) {
    const odds = wheelOdds(slices);
    const startOf = (slice: number): number => sum(odds.slice(0, slice));
    const middleOf = (slice: number): number => startOf(slice) + (odds[slice] ?? 0) / 2;
    const stops = odds.map(
      (_, slice) => `${colourOf(slice)} ${startOf(slice)}turn ${startOf(slice + 1)}turn`,
    );
    return (
      <>
        <div className="flex items-center gap-4">
          <div aria-hidden className="relative size-32 shrink-0 overflow-clip">
            <div
              className="relative size-full rounded-full border-4 border-line-strong transition-[rotate] ease-out"
              style={{
                background: `conic-gradient(${stops.join()})`,
                rotate: `${last ? last.number * TURNS - middleOf(last.slice) : 0}turn`,
                transitionDuration: `${SPIN_MS}ms`,
              }}
            >
              {odds.map((_, slice) => (
                <span
                  key={slice}
                  className="absolute inset-2 text-center text-xs font-bold text-black"
                  style={{ rotate: `${middleOf(slice)}turn` }}
                >
                  {slice + 1}
                </span>
              ))}
            </div>
            <div className="absolute inset-13 rounded-full bg-surface shadow" />
            <div className="absolute top-0 left-1/2 -translate-x-1/2 border-x-8 border-t-12 border-x-transparent border-t-ink" />
          </div>
          <Odds
            chances={slices.map((prize, slice) => ({
              ...prize,
              chance: odds[slice] ?? 0,
              mark: slice + 1,
            }))}
          />
        </div>
        <LastPlay
          last={last}
          prize={last ? slices[last.slice]?.label : undefined}
          afterMs={SPIN_MS}
        />
        <PlayButton {...{ options, onPick }} />
      </>
    );
  },
);
