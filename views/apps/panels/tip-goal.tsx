import { Target } from 'lucide-react';
import { tipGoal } from '#protocol/apps/catalogue/tip-goal.ts';
import { TokenAmount } from '../../ui/TokenAmount.tsx';
import { defineLook } from '../look.ts';
import { Aside, Headline, Meter } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(
  tipGoal,
  Target,
  function TipGoal({ settings: { target, reward }, state: { total, largest } }) {
    return (
      <>
        <Headline>{reward}</Headline>
        <Meter label={reward} value={total} max={target} className="h-5" />
        <p className="flex justify-between text-sm">
          <TokenAmount amount={total} />
          <span className="font-semibold">
            {total < target ? t('panel.toGo', { count: target - total }) : t('panel.reached')}
          </span>
        </p>
        {largest && <Aside>{t('panel.largest', largest)}</Aside>}
      </>
    );
  },
);
