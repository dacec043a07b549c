import { Repeat } from 'lucide-react';
import { autoReset, targetOfRound } from '#protocol/apps/catalogue/auto-reset.ts';
import { defineLook } from '../look.ts';
import { Aside, Headline } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(
  autoReset,
  Repeat,
  function AutoReset({ settings, state: { done, progress } }) {
    const target = targetOfRound(settings, done);
    const ring = { cx: 50, cy: 50, r: 44, fill: 'none', strokeWidth: 10, pathLength: 1 };
    return (
      <div className="flex items-center gap-4">
        <div className="relative grid size-28 shrink-0 place-items-center">
          <svg aria-hidden viewBox="0 0 100 100" className="absolute inset-0 -rotate-90">
            <circle {...ring} className="stroke-line" />
            <circle
              key={done}
              {...ring}
              strokeDasharray={`${progress / target} 1`}
              className="stroke-accent transition-all duration-700"
            />
          </svg>
          <span key={done} className="animate-rise font-display font-bold">
            {t('panel.round', { round: done + 1 })}
          </span>
        </div>
        <div>
          <Headline>{settings.reward}</Headline>
          <Aside>{t('panel.toGo', { count: target - progress })}</Aside>
        </div>
      </div>
    );
  },
);
