import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import type { PastBattle } from '#protocol/versus/records.ts';
import { formatMoment, formatNumber } from '../locales/format.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { useDesk } from './hooks.ts';
import { Preferences } from './Preferences.tsx';
import { t } from './texts.ts';
import { OpenTournaments } from './TournamentList.tsx';
import { describeResult, nameOf } from './words.ts';

function Past({
  battle: { opponent, scores, result, ended_at },
}: {
  battle: PastBattle;
}): ReactElement {
  const names = { own: useIdentity().user.username, opponent: nameOf(opponent) };
  return (
    <li className="flex items-center gap-3 py-3 first:pt-0 last:pb-0">
      <Avatar name={names.opponent} src={opponent?.avatarUrl} />
      <div className="min-w-0 flex-1 text-sm">
        <p className="font-semibold">{t('recent.against', { name: names.opponent })}</p>
        <p>{describeResult(result, names, scores)}</p>
        <p className="text-xs text-muted">{formatMoment(ended_at)}</p>
      </div>
      <p className="font-display font-bold tabular-nums">
        {t('recent.score', {
          own: formatNumber(scores.own),
          opponent: formatNumber(scores.opponent),
        })}
      </p>
    </li>
  );
}

export default function VersusScreen(): ReactElement {
  const desk = useDesk();
  return (
    <div className="flex flex-col gap-4">
      <Section title={t('preferences.title')} description={t('invitation.terms')}>
        <Preferences />
        <Link to="/broadcast" className="link self-start text-sm">
          {t('recent.console')}
        </Link>
      </Section>
      <Section title={t('tournament.title')}>
        <OpenTournaments />
      </Section>
      <Section title={t('recent.title')}>
        <Loaded resource={desk}>
          {({ recent }) =>
            recent.length === 0 ? (
              <p className="text-sm text-muted">{t('recent.none')}</p>
            ) : (
              <ul className="divide-y divide-line">
                {recent.map((battle) => (
                  <Past key={battle.id} battle={battle} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Section>
    </div>
  );
}
