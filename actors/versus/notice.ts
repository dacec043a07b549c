import { fromCallback, type EventObject } from 'xstate';
import { stopAll } from '#actors/room/socket.ts';
import type { App } from '#actors/shell/app.ts';
import {
  tournamentNoticeMachine,
  type TournamentNoticeEvent,
} from '#machines/versus/tournament-notice.machine.ts';
import { tournamentEvents } from '#protocol/versus/events.ts';

export function bindTournamentNotice(app: App): typeof tournamentNoticeMachine {
  return tournamentNoticeMachine.provide({
    actors: {
      hearLobby: fromCallback<EventObject, void>(({ sendBack }) => {
        const send: (event: TournamentNoticeEvent) => void = sendBack;
        return stopAll(
          (['starting', 'running'] as const).map((status) =>
            app.onLobbyEvent(tournamentEvents[status], (news) =>
              send({ type: 'tournament.told', news: { ...news, status } }),
            ),
          ),
        );
      }),
    },
  });
}
