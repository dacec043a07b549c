import { useSelector } from '@xstate/react';
import { Ban, DoorOpen, Flag, MicOff, ShieldCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { moderate } from '#actors/moderation/room.ts';
import { RANK, rankNeededTo } from '#protocol/moderation/room.ts';
import { useRoomActor } from '../../room/useRoom.ts';
import { useAction } from '../../shell/useAction.ts';
import { useIdentity, useIsLoggedIn } from '../../shell/useIdentity.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import ReportDialog from '../ReportDialog.tsx';
import { t } from '../texts.ts';
import { Notes } from './Notes.tsx';
import type { Person } from './People.tsx';
import { useIsListed, useRank } from './useRank.ts';

function MarkButtons({
  username,
  onDone,
}: {
  username: string;
  onDone: () => void;
}): ReactElement | undefined {
  const room = useSelector(useRoomActor(), ({ context }) => context.username);
  const rank = useRank();
  const isModerator = useIsListed('moderatorUsernameList', username);
  const isSilenced = useIsListed('silencedUsernameList', username);
  const marking = useAction(moderate, onDone);
  if (username.toLowerCase() === room || rank <= (isModerator ? RANK.moderator : RANK.viewer))
    return;

  const choices = [
    { state: 'silenced', value: !isSilenced, icon: MicOff },
    { state: 'kicked', value: true, icon: DoorOpen },
    { state: 'moderator', value: !isModerator, icon: ShieldCheck },
    { state: 'banned', value: true, icon: Ban },
  ] as const;
  return (
    <>
      <div className="grid grid-cols-2 gap-2">
        {choices
          .filter(({ state, value }) => rank >= rankNeededTo(state, value))
          .map(({ state, value, icon }) => (
            <Button
              key={state}
              icon={icon}
              variant={state === 'banned' ? 'danger' : 'secondary'}
              busy={marking.isBusy && marking.input?.body.state === state}
              onClick={() =>
                marking.run({ params: { username: room }, body: { username, state, value } })
              }
            >
              {t(`${value ? 'set' : 'clear'}.${state}`)}
            </Button>
          ))}
      </div>
      {marking.errorText && <Notice tone="error">{marking.errorText}</Notice>}
    </>
  );
}

export default function PersonDialog({
  username,
  line,
  onClose,
}: Person & { onClose: () => void }): ReactElement {
  const [isReporting, setReporting] = useState(false);
  const isSelf = useIdentity().user.username === username;
  const isLoggedIn = useIsLoggedIn();
  if (isReporting) {
    const target = line
      ? ({ kind: 'chat_line', id: line.id } as const)
      : ({ kind: 'profile', id: username } as const);
    return <ReportDialog {...target} name={username} onClose={onClose} />;
  }
  return (
    <Dialog title={username} description={isSelf && t('person.you')} onClose={onClose}>
      <div className="flex flex-col gap-4">
        {line && (
          <blockquote className="overflow-hidden rounded-control bg-soft px-3 py-2 text-sm wrap-anywhere">
            <bdi>{line.text}</bdi>
          </blockquote>
        )}
        {!isSelf && (
          <>
            <MarkButtons username={username} onDone={onClose} />
            {isLoggedIn && <Notes username={username} />}
            <Button
              variant="ghost"
              icon={Flag}
              className="self-start"
              onClick={() => setReporting(true)}
            >
              {t(line ? 'person.reportLine' : 'person.report')}
            </Button>
          </>
        )}
      </div>
    </Dialog>
  );
}
