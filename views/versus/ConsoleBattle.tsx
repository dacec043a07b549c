import { Flag } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { chooseRematch, giveUp } from '#actors/versus/calls.ts';
import type { Ringside } from '#actors/versus/bindings.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import type { BattleState } from '#protocol/versus/records.ts';
import { useAction } from '../shell/useAction.ts';
import { useSettings } from '../shell/useSettings.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { useRingside, useVersus } from './hooks.ts';
import { Invitations } from './Invitations.tsx';
import { Opponent } from './Opponent.tsx';
import { Scoreboard } from './Scoreboard.tsx';
import { t } from './texts.ts';
import TournamentNotice from './TournamentNotice.tsx';

function Controls({
  battle: { autoRestart, tournament, result },
}: {
  battle: BattleState;
}): ReactElement {
  const [isAsking, ask] = useState(false);
  const rematch = useAction(chooseRematch);
  const surrender = useAction(giveUp, () => ask(false));
  return (
    <div className="flex items-center justify-end gap-3 border-t border-line px-3 py-2 empty:hidden">
      {!tournament && (
        <Switch
          className="flex-1"
          label={t('controls.rematch')}
          hint={t(autoRestart.opponent ? 'controls.opponentWants' : 'controls.bothMust')}
          error={rematch.errorText}
          checked={rematch.isBusy ? rematch.input : autoRestart.own}
          onChange={(event) => rematch.run(event.target.checked)}
        />
      )}
      {!result && (
        <Button size="sm" variant="secondary" icon={Flag} onClick={() => ask(true)}>
          {t('controls.giveUp')}
        </Button>
      )}
      {isAsking && !result && (
        <ConfirmDialog
          danger
          title={t('controls.giveUpTitle')}
          description={t('controls.giveUpText')}
          confirmLabel={t('controls.giveUp')}
          busy={surrender.isBusy}
          error={surrender.errorText}
          onConfirm={() => surrender.run()}
          onClose={() => ask(false)}
        />
      )}
    </div>
  );
}

function Battle({ ringside }: { ringside: Ringside }): ReactElement {
  const versus = useVersus(ringside);
  const { battle } = versus.snapshot.context;
  return (
    <div
      data-theme="dark"
      className="@container shrink-0 overflow-hidden bg-stage text-ink md:rounded-card"
    >
      <div className="grid @xl:grid-cols-[3fr_2fr]">
        <div className="flex min-w-0 flex-col justify-between">
          <Scoreboard snapshot={versus.snapshot} />
          {battle && <Controls key={battle.round} battle={battle} />}
        </div>
        <div className="min-w-0 @max-xl:mx-auto @max-xl:w-48">
          <Opponent {...versus} />
        </div>
      </div>
    </div>
  );
}

/** What a broadcasting model must not miss: an invitation, a tournament, and the battle itself. */
export default function ConsoleBattle({ room }: { room: RoomRecord }): ReactElement {
  const ringside = useRingside(room);
  const isOn = useSettings().values.versus_enabled === '1';
  return (
    <>
      {isOn && <Invitations />}
      <TournamentNotice room={room} />
      {ringside && <Battle key={ringside.battleId} ringside={ringside} />}
    </>
  );
}
