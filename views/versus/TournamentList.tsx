import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { enterTournament, loadTournaments } from '#actors/versus/calls.ts';
import type { Tournament } from '#protocol/versus/records.ts';
import { formatDate } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge, type BadgeTone } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { t } from './texts.ts';

const TONES: Record<Tournament['status'], BadgeTone> = {
  scheduled: 'info',
  starting: 'warning',
  running: 'live',
  finished: 'neutral',
  cancelled: 'danger',
};

export const takesEntries = ({ status }: Tournament): boolean =>
  status === 'scheduled' || status === 'starting';

export function TournamentFacts({ tournament }: { tournament: Tournament }): ReactElement {
  const { status, starts_at, entrantCount } = tournament;
  return (
    <p className="mt-1 flex flex-wrap items-center gap-x-3 gap-y-1 text-sm text-muted">
      <Badge tone={TONES[status]}>{t(`tournament.status.${status}`)}</Badge>
      <time dateTime={starts_at}>{formatDate(starts_at)}</time>
      <span>{t('tournament.entrants', { count: entrantCount })}</span>
    </p>
  );
}

interface ListProps {
  tournaments: Tournament[];
  action?: (tournament: Tournament) => ReactNode;
  /** For the console, which must stay open. */
  target?: '_blank';
}

export function TournamentList({ tournaments, action, target }: ListProps): ReactElement {
  if (tournaments.length === 0) return <p className="text-sm text-muted">{t('tournament.none')}</p>;
  return (
    <ul className="divide-y divide-line">
      {tournaments.map((tournament) => (
        <li key={tournament.id} className="flex items-center gap-3 py-3 first:pt-0 last:pb-0">
          <div className="min-w-0 flex-1">
            <Link
              to={`/versus-tournament/${tournament.id}`}
              target={target}
              className="font-semibold wrap-anywhere hover:underline"
            >
              {tournament.name}
            </Link>
            <TournamentFacts tournament={tournament} />
          </div>
          {action?.(tournament)}
        </li>
      ))}
    </ul>
  );
}

export function EnterButton(props: { tournament: Tournament; onDone: () => void }): ReactElement {
  const { id, isEntered } = props.tournament;
  const action = useAction(enterTournament, props.onDone);
  return (
    <div className="flex max-w-48 flex-col items-end gap-1">
      <Button
        size="sm"
        variant={isEntered ? 'secondary' : 'primary'}
        busy={action.isBusy}
        onClick={() => action.run({ id, isEntered: !isEntered })}
      >
        {t(isEntered ? 'tournament.withdraw' : 'tournament.enter')}
      </Button>
      {action.errorText && (
        <p role="alert" className="text-right text-xs text-danger">
          {action.errorText}
        </p>
      )}
    </div>
  );
}

/** Those that a model can still enter, the soonest first. */
export function OpenTournaments({ target }: Pick<ListProps, 'target'>): ReactElement {
  const all = useResource(loadTournaments);
  return (
    <>
      <p className="text-sm text-muted">{t('tournament.entering')}</p>
      <Loaded resource={all}>
        {(tournaments) => (
          <TournamentList
            tournaments={tournaments.filter(takesEntries).reverse()}
            target={target}
            action={(tournament) => <EnterButton tournament={tournament} onDone={all.reload} />}
          />
        )}
      </Loaded>
    </>
  );
}
