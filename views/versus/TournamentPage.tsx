import { Trophy } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { loadLeaderboard, loadTournaments } from '#actors/versus/calls.ts';
import { tournamentEvents } from '#protocol/versus/events.ts';
import type { Standing } from '#protocol/versus/records.ts';
import type { Leaderboard } from '#protocol/versus/routes.ts';
import { formatNumber } from '../locales/format.ts';
import { ErrorPage } from '../shell/ErrorPage.tsx';
import { Page } from '../shell/Page.tsx';
import { useIdentity } from '../shell/useIdentity.ts';
import { useLive } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { buttonClass } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { Bracket, ModelLink } from './Bracket.tsx';
import { useRefresh } from './hooks.ts';
import { t } from './texts.ts';
import { EnterButton, takesEntries, TournamentFacts, TournamentList } from './TournamentList.tsx';
import { nameOf } from './words.ts';

const NEWS = Object.values(tournamentEvents);
const REFRESH_MS = 5000;

function Standings({
  standings,
  hasBegun,
}: {
  standings: Standing[];
  hasBegun: boolean;
}): ReactElement {
  if (standings.length === 0) return <p className="text-sm text-muted">{t('tournament.nobody')}</p>;
  return (
    <ol className="divide-y divide-line text-sm">
      {standings.map(({ place, model, wins, tokens, isAbsent }, index) => (
        <li key={model?.username ?? index} className="flex items-center gap-3 py-2 font-medium">
          {hasBegun && (
            <span className="w-5 text-center font-display font-bold">
              {place && formatNumber(place)}
            </span>
          )}
          <ModelLink model={model} />
          {hasBegun && (
            <span className="text-muted">
              {isAbsent ? t('tournament.absent') : t('board.wins', { count: wins })}
            </span>
          )}
          {hasBegun && !isAbsent && (
            <TokenAmount amount={tokens} className="min-w-16 justify-end" />
          )}
        </li>
      ))}
    </ol>
  );
}

function Board({ board, reload }: { board: Leaderboard; reload: () => void }): ReactElement {
  const { tournament, standings, bouts } = board;
  const isModel = useIdentity().user.type === 'model';
  const others = useResource(loadTournaments).data?.filter(({ id }) => id !== tournament?.id) ?? [];
  if (!tournament) {
    return (
      <EmptyState icon={Trophy} title={t('tournament.none')} text={t('tournament.noneText')}>
        <Link to="/everyone/versus" className={buttonClass()}>
          {t('tournament.battles')}
        </Link>
      </EmptyState>
    );
  }
  const champion = standings.find(({ place }) => place === 1);
  const rounds = Math.ceil(Math.log2(standings.filter(({ isAbsent }) => !isAbsent).length));
  return (
    <div className="mx-auto flex w-full max-w-6xl flex-col gap-4">
      <header
        data-theme="dark"
        className="footlights flex flex-wrap items-center gap-6 rounded-card bg-stage p-5 text-ink sm:p-8"
      >
        <div className="min-w-56 flex-1">
          <p className="text-sm font-semibold text-accent-ink">{t('tournament.pageTitle')}</p>
          <h1 className="font-display text-3xl font-bold wrap-anywhere">{tournament.name}</h1>
          <TournamentFacts tournament={tournament} />
          <p className="mt-3 max-w-xl text-sm">{t('tournament.rules')}</p>
        </div>
        {champion && (
          <div className="flex items-center gap-4">
            <Avatar
              size="xl"
              name={nameOf(champion.model)}
              src={champion.model?.avatarUrl}
              className="ring-4 ring-accent"
            />
            <div>
              <p className="flex items-center gap-1.5 text-sm font-semibold">
                <Trophy className="size-4 text-accent-ink" />
                {t('tournament.champion')}
              </p>
              <p className="font-display text-2xl font-bold">{nameOf(champion.model)}</p>
            </div>
          </div>
        )}
        {isModel && takesEntries(tournament) && (
          <EnterButton tournament={tournament} onDone={reload} />
        )}
      </header>
      {bouts.length > 0 && (
        <Section title={t('tournament.bracket')}>
          <Bracket bouts={bouts} rounds={rounds} />
        </Section>
      )}
      <div className="grid items-start gap-4 *:min-w-0 lg:auto-cols-fr lg:grid-flow-col">
        <Section title={t('tournament.standings')}>
          <Standings standings={standings} hasBegun={bouts.length > 0} />
        </Section>
        {others.length > 0 && (
          <Section title={t('tournament.others')}>
            <TournamentList tournaments={others} />
          </Section>
        )}
      </div>
    </div>
  );
}

function Tournament({ id }: { id: number | undefined }): ReactElement {
  const board = useResource(loadLeaderboard, id);
  const tournament = board.data?.tournament;
  useLive(NEWS, board.reload);
  const isUnderWay = tournament?.status === 'starting' || tournament?.status === 'running';
  useRefresh(board.reload, isUnderWay ? REFRESH_MS : undefined);
  return (
    <Page title={tournament?.name ?? t('tournament.pageTitle')} layout="wide">
      <Loaded resource={board}>{(data) => <Board board={data} reload={board.reload} />}</Loaded>
    </Page>
  );
}

export default function TournamentPage(): ReactElement {
  const { id } = useParams();
  if (id !== undefined && !/^[1-9]\d{0,8}$/.test(id)) return <ErrorPage />;
  return <Tournament id={id === undefined ? undefined : Number(id)} />;
}
