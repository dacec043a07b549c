import clsx from 'clsx';
import { MonitorOff, OctagonX, VideoOff } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { cutOff, loadWall } from '#actors/moderation/staff.ts';
import { PAGE_SIZE } from '#protocol/moderation/schemas.ts';
import type { LiveRoom } from '#protocol/moderation/staff-routes.ts';
import { StatusBadge, ViewersBadge } from '../../browse/StatusBadges.tsx';
import { useThumbnailBeat } from '../../browse/useThumbnailBeat.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { Picture } from '../../ui/Picture.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { t } from './texts.ts';

function Tile({
  room,
  beat,
  onCut,
}: {
  room: LiveRoom;
  beat: number;
  onCut: () => void;
}): ReactElement {
  const { username, thumbUrl, case_id } = room;
  return (
    <li
      className={clsx(
        'overflow-hidden rounded-card border bg-surface',
        case_id ? 'border-danger ring-1 ring-danger' : 'border-line',
      )}
    >
      <Link
        to={`/${username}`}
        target="_blank"
        aria-label={t('wall.watch', { username })}
        className="relative block -outline-offset-2"
      >
        <Picture src={`${thumbUrl}?at=${beat}`} alt="" seed={username} fallback={<VideoOff />} />
        <span className="absolute inset-x-2 top-2 flex justify-between">
          <StatusBadge status={room.status} />
          <ViewersBadge count={room.viewers} />
        </span>
      </Link>
      <div className="flex flex-col gap-2 p-3">
        <div className="min-w-0 text-sm">
          <Link
            to={`/admin/users/${username}`}
            className="block truncate font-semibold hover:underline"
          >
            {username}
          </Link>
          {case_id ? (
            <Link
              to={`/admin/cases/${case_id}`}
              className="block text-xs font-semibold text-danger underline"
            >
              {t('wall.reported', { id: case_id })}
            </Link>
          ) : (
            <p className="h-4 truncate text-xs text-muted">{room.subject}</p>
          )}
        </div>
        <Button size="sm" variant="secondary" icon={OctagonX} onClick={onCut}>
          {t('wall.cut')}
        </Button>
      </div>
    </li>
  );
}

export default function WallScreen(): ReactElement {
  const [page, setPage] = useState(1);
  const [chosen, choose] = useState<string>();
  const wall = useResource(loadWall, { query: { page } });
  const cutting = useAction(cutOff, () => {
    choose(undefined);
    wall.reload();
  });
  const beat = useThumbnailBeat();
  const refresh = useEffectEvent(() => wall.isLoading || wall.reload());
  useEffect(() => void refresh(), [beat]);

  return (
    <>
      {cutting.output && (
        <Notice tone="success">
          {t('wall.wasCut', cutting.input?.params)}{' '}
          <Link to={`/admin/cases/${cutting.output.case_id}`} className="link">
            {t('wall.openCase')}
          </Link>
        </Notice>
      )}
      <Loaded resource={wall}>
        {({ rooms, total }) => (
          <>
            {rooms.length === 0 && (
              <EmptyState icon={MonitorOff} title={t('wall.empty')} text={t('wall.emptyText')} />
            )}
            <ul className="grid grid-cols-2 gap-3 sm:grid-cols-3 xl:grid-cols-4">
              {rooms.map((room) => (
                <Tile
                  key={room.username}
                  room={room}
                  beat={beat}
                  onCut={() => choose(room.username)}
                />
              ))}
            </ul>
            <Pager page={page} total={total} perPage={PAGE_SIZE} onChange={setPage} />
          </>
        )}
      </Loaded>
      {chosen && (
        <ConfirmDialog
          danger
          title={t('wall.cutTitle', { username: chosen })}
          description={t('wall.cutText')}
          confirmLabel={t('wall.cutNow')}
          busy={cutting.isBusy}
          error={cutting.errorText}
          onClose={() => choose(undefined)}
          onConfirm={() => cutting.run({ params: { username: chosen } })}
        />
      )}
    </>
  );
}
