import clsx from 'clsx';
import { Check } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { ClubPage } from '#protocol/fanclubs/routes.ts';
import { FAN_LEVELS, MEDIA_DISCOUNT_PERCENT, type FanLevel } from '#protocol/fanclubs/rules.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { JoinDialog } from './JoinDialog.tsx';
import { t } from './texts.ts';

const perksOf = (level: FanLevel): string[] => [
  t(`perks.${level}`),
  t('perks.discount', { percent: MEDIA_DISCOUNT_PERCENT[level] }),
  t('perks.messages'),
  ...(level === 'legend' ? [t('perks.spy')] : []),
];

export function Tiers({ page, onChange }: { page: ClubPage; onChange: () => void }): ReactElement {
  const { openModal } = useApp();
  const { user } = useIdentity();
  const [chosen, setChosen] = useState<FanLevel>();
  const { club, membership, dueNow, model } = page;

  function choose(level: FanLevel): void {
    if (user.type === 'guest') openModal({ name: 'signUp' });
    else if (user.ageVerification.required) openModal({ name: 'ageVerification' });
    else setChosen(level);
  }

  return (
    <div className="grid gap-4 md:grid-cols-3">
      {FAN_LEVELS.map((level) => (
        <Card
          key={level}
          className={clsx(
            'flex flex-col gap-4 p-5',
            membership?.level === level && 'ring-2 ring-accent',
          )}
        >
          <div>
            <h2 className="font-display text-xl font-bold">{t(`levels.${level}`)}</h2>
            <p className="mt-1 flex items-center gap-2 text-sm text-muted">
              <TokenAmount amount={club.prices[level]} className="text-2xl text-ink" />
              {t('perMonth')}
            </p>
          </div>
          <ul className="flex flex-1 flex-col gap-2 text-sm">
            {perksOf(level).map((perk) => (
              <li key={perk} className="flex gap-2">
                <Check className="mt-0.5 size-4 shrink-0 text-success" />
                {perk}
              </li>
            ))}
          </ul>
          {dueNow[level] === undefined ? (
            <p className="py-2.5 text-center text-sm font-semibold text-muted">
              {t(membership?.level === level ? 'join.current' : 'join.included')}
            </p>
          ) : (
            <Button disabled={user.username === model.username} onClick={() => choose(level)}>
              {t(membership ? 'join.upgrade' : 'join.button', { level: t(`levels.${level}`) })}
            </Button>
          )}
        </Card>
      ))}
      {chosen && (
        <JoinDialog
          page={page}
          level={chosen}
          onChange={onChange}
          onClose={() => setChosen(undefined)}
        />
      )}
    </div>
  );
}
