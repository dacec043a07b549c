import clsx from 'clsx';
import { Check, ListChecks } from 'lucide-react';
import { fillsOf, multiGoal } from '#protocol/apps/catalogue/multi-goal.ts';
import { TokenAmount } from '../../ui/TokenAmount.tsx';
import { defineLook } from '../look.ts';
import { Meter } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(
  multiGoal,
  ListChecks,
  function MultiGoal({ settings: { steps }, state }) {
    const fills = fillsOf(steps, state.total);
    const current = steps.findIndex(({ tokens }, step) => fills[step] !== tokens);
    return (
      <ol className="flex flex-col gap-3">
        {steps.map(({ label, tokens }, step) => {
          const fill = fills[step] ?? 0;
          return (
            <li
              key={step}
              aria-current={step === current ? 'step' : undefined}
              className="flex gap-3 text-sm"
            >
              <span
                className={clsx(
                  'grid size-6 shrink-0 place-items-center rounded-full text-xs font-bold transition',
                  fill === tokens
                    ? 'bg-success-soft text-success'
                    : step === current
                      ? 'bg-accent text-on-accent'
                      : 'bg-soft text-muted',
                )}
              >
                {fill === tokens ? (
                  <Check role="img" aria-label={t('panel.reached')} className="size-4" />
                ) : (
                  step + 1
                )}
              </span>
              <div className="min-w-0 flex-1">
                <p
                  className={clsx(
                    'flex justify-between gap-2 wrap-anywhere',
                    step === current && 'font-semibold',
                  )}
                >
                  {label}
                  {fill < tokens && <TokenAmount amount={tokens - fill} />}
                </p>
                {step === current && (
                  <Meter label={label} value={fill} max={tokens} className="mt-1.5 h-2" />
                )}
              </div>
            </li>
          );
        })}
      </ol>
    );
  },
);
