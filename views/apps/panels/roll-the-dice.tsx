import clsx from 'clsx';
import { Dice1, Dice2, Dice3, Dice4, Dice5, Dice6, Dices } from 'lucide-react';
import { sum } from '#protocol/apps/app.ts';
import { diceOdds, rollTheDice } from '#protocol/apps/catalogue/roll-the-dice.ts';
import { defineLook } from '../look.ts';
import { LastPlay, Odds, PlayButton, useIsFresh } from '../parts.tsx';

const FACES = [Dice1, Dice2, Dice3, Dice4, Dice5, Dice6];

export default defineLook(
  rollTheDice,
  Dices,
  function Dice({ settings: { prizes }, state: { last }, options, onPick }) {
    const isFresh = useIsFresh(last);
    const dice = last?.dice ?? [5, 2];
    return (
      <>
        <div
          aria-hidden
          className="flex justify-center gap-2 overflow-hidden rounded-2xl bg-emerald-800 p-3"
        >
          {dice.map((pips, die) => {
            const Face = FACES[pips - 1] ?? Dice1;
            return (
              <Face
                key={`${last?.number} ${die}`}
                className={clsx(
                  'size-16 fill-white text-neutral-900',
                  isFresh && 'animate-tumble',
                  die ? 'rotate-12' : '-rotate-6',
                )}
              />
            );
          })}
        </div>
        <LastPlay
          last={last}
          prize={prizes.find(({ total }) => total === sum(dice))?.label}
          afterMs={900}
        />
        <Odds
          chances={prizes.map((prize) => ({
            ...prize,
            chance: diceOdds(prize.total),
            mark: prize.total,
          }))}
        />
        <PlayButton {...{ options, onPick }} />
      </>
    );
  },
);
