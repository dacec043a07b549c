import { BellRing } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { answerRequest } from '#actors/shows/calls.ts';
import { ring } from '#actors/shows/ring.ts';
import type { Session } from '#protocol/shows/records.ts';
import { useAction } from '../../shell/useAction.ts';
import { Button } from '../../ui/Button.tsx';
import { TokenAmount } from '../../ui/TokenAmount.tsx';
import { PerMinute } from '../parts.tsx';
import { Countdown } from '../Private.tsx';
import { t } from '../texts.ts';

/** It lies over everything and rings. It takes no focus, so that typing cannot answer it. */
export function IncomingRequest({ session }: { session: Session }): ReactElement {
  const { id, username, terms } = session;
  const title = t(terms.isExclusive ? 'desk.wantsExclusive' : 'desk.wantsPrivate', {
    name: username,
  });
  const action = useAction(answerRequest);
  useEffect(() => ring(`🔔 ${title}`), [title]);

  return (
    <section
      aria-label={t('desk.request')}
      className="pointer-events-auto fixed inset-x-3 top-3 z-50 mx-auto flex max-w-lg animate-rise flex-col gap-3 rounded-card border-2 border-accent bg-raised p-4 shadow-glow ring-8 ring-accent/30"
    >
      <div className="flex items-center gap-3">
        <span className="grid size-12 shrink-0 place-items-center rounded-full bg-accent text-on-accent">
          <BellRing className="size-6 motion-safe:animate-pulse" />
        </span>
        <div className="min-w-0 flex-1">
          <p role="alert" className="font-display text-lg font-bold wrap-anywhere">
            {title}
          </p>
          <p className="flex flex-wrap items-center gap-x-3 text-sm">
            <PerMinute price={terms.tariff.pricePerMinute} />
            {terms.preTip > 0 && (
              <span className="inline-flex items-center gap-1">
                {t('private.preTip')} <TokenAmount amount={terms.preTip} />
              </span>
            )}
            <Countdown session={session} />
          </p>
        </div>
      </div>
      {action.errorText && (
        <p role="alert" className="text-sm text-danger">
          {action.errorText}
        </p>
      )}
      <div className="grid grid-cols-2 gap-2">
        {(['decline', 'accept'] as const).map((answer) => (
          <Button
            key={answer}
            size="lg"
            variant={answer === 'accept' ? 'primary' : 'secondary'}
            busy={action.isBusy && action.input?.answer === answer}
            onClick={() => action.run({ id, answer })}
          >
            {t(`desk.${answer}`)}
          </Button>
        ))}
      </div>
    </section>
  );
}
