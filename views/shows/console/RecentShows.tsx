import { ReceiptText, X } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { loadHistory } from '#actors/shows/calls.ts';
import { showEvents } from '#protocol/shows/events.ts';
import type { ShowSummary } from '#protocol/shows/records.ts';
import { formatDuration } from '../../locales/format.ts';
import { useRoomEvent } from '../../room/useRoom.ts';
import { useResource } from '../../shell/useResource.ts';
import { Section } from '../../stream/console/Section.tsx';
import { IconButton } from '../../ui/Button.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TokenAmount } from '../../ui/TokenAmount.tsx';
import { Bar } from '../parts.tsx';
import { t } from '../texts.ts';
import { nameOfShow } from './names.ts';

const LISTED = 3;

function useShowEnds(onEnd: (id: number) => void): void {
  useRoomEvent(showEvents.end, ({ id }) => onEnd(id));
  useRoomEvent(showEvents.limitedEnd, ({ id }) => onEnd(id));
}

const Figures = ({ show }: { show: ShowSummary }): ReactElement => (
  <span className="inline-flex items-center gap-1.5 tabular-nums">
    {formatDuration(show.seconds)} · {t('history.youEarned')} <TokenAmount amount={show.earned} />
  </span>
);

function Summary({ id, onClose }: { id: number; onClose: () => void }): ReactNode {
  const show = useResource(loadHistory, 1).data?.shows.find((past) => past.id === id);
  if (!show) return null;
  return (
    <Bar
      label={t('history.receipt')}
      icon={ReceiptText}
      tone="info"
      className="md:rounded-card lg:px-3"
      actions={<IconButton size="sm" icon={X} label={t('history.dismiss')} onClick={onClose} />}
    >
      <span className="font-semibold">{nameOfShow(show)}</span>
      <span role="status">{t(`endings.model.${show.reason}`)}</span>
      <Figures show={show} />
    </Bar>
  );
}

/** The model's receipt for the show that has just ended. */
export function LastShow(): ReactNode {
  const [id, setId] = useState<number>();
  useShowEnds(setId);
  useRoomEvent(showEvents.started, () => setId(undefined));
  return id !== undefined && <Summary key={id} id={id} onClose={() => setId(undefined)} />;
}

export function RecentShows(): ReactElement {
  const history = useResource(loadHistory, 1);
  useShowEnds(history.reload);
  const all = (
    <a href="/creator/shows" target="_blank" className="link text-sm">
      {t('history.all')}
    </a>
  );
  return (
    <Section title={t('history.title')} aside={all}>
      <Loaded resource={history}>
        {({ shows }) =>
          shows.length === 0 ? (
            <p className="text-sm text-muted">{t('history.noneText')}</p>
          ) : (
            <ul className="flex flex-col gap-2 text-sm">
              {shows.slice(0, LISTED).map((show) => (
                <li key={show.id}>
                  <p className="truncate font-medium">{nameOfShow(show)}</p>
                  <Figures show={show} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Section>
  );
}
