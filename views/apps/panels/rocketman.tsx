import clsx from 'clsx';
import { Rocket } from 'lucide-react';
import { rocketman, rocketOdds } from '#protocol/apps/catalogue/rocketman.ts';
import { defineLook } from '../look.ts';
import { Aside, LastPlay, Odds, PlayButton, useIsFresh } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(
  rocketman,
  Rocket,
  function Rocketman({ settings: { stages }, state: { last, record }, options, onPick }) {
    const isFresh = useIsFresh(last);
    const odds = rocketOdds(stages);
    const heightOf = (stage: number): string => `${(80 * stage) / stages.length}%`;
    return (
      <>
        <div className="flex items-center gap-4">
          <div
            aria-hidden
            className="relative h-40 w-20 shrink-0 overflow-hidden rounded-2xl bg-linear-to-t from-indigo-500 to-indigo-950 text-white"
          >
            {stages.map((_, stage) => (
              <span
                key={stage}
                className="absolute inset-x-0 border-b border-dashed border-white/40 pl-1.5 text-xs"
                style={{ bottom: heightOf(stage + 1) }}
              >
                {stage + 1}
              </span>
            ))}
            <Rocket
              key={last?.number}
              className={clsx(
                'absolute left-7 size-8 -rotate-45 fill-accent',
                isFresh && 'animate-launch',
              )}
              style={{ bottom: heightOf(last?.height ?? 0) }}
            />
          </div>
          <Odds
            chances={stages
              .map((prize, stage) => ({ ...prize, chance: odds[stage] ?? 0, mark: stage + 1 }))
              .reverse()}
          />
        </div>
        <LastPlay
          last={last}
          prize={last ? stages[last.height - 1]?.label : undefined}
          afterMs={2000}
        />
        {record && <Aside>{t('panel.record', record)}</Aside>}
        <PlayButton {...{ options, onPick }} />
      </>
    );
  },
);
