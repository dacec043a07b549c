import type { ReactElement, ReactNode } from 'react';
import type { Ringside } from '#actors/versus/bindings.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useRingside, useVersus } from './hooks.ts';
import { Opponent } from './Opponent.tsx';
import { Scoreboard } from './Scoreboard.tsx';

function Battle({ ringside }: { ringside: Ringside }): ReactElement {
  const versus = useVersus(ringside);
  return (
    <div data-theme="dark" className="contents text-ink">
      <div className="min-w-0">
        <Opponent {...versus} hasLink />
      </div>
      <div className="col-span-full">
        <Scoreboard snapshot={versus.snapshot} />
      </div>
    </div>
  );
}

/** The second cell of the stage's grid, and the row below both. */
export default function RoomBattle({ room }: { room: RoomRecord }): ReactNode {
  const ringside = useRingside(room);
  return ringside && <Battle key={ringside.battleId} ringside={ringside} />;
}
