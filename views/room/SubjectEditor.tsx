import { useSelector } from '@xstate/react';
import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import { bindSubject } from '#actors/room/subject.ts';
import { describeFailure } from '../locales/failure.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { t } from './texts.ts';
import { useRoom } from './useRoom.ts';

/** Lets the streamer change the subject of their room. */
export function SubjectEditor(): ReactElement {
  const { room } = useRoom();
  const actor = useBoundActor(bindSubject);
  const snapshot = useSelector(actor, (current) => current);
  const { draft, error } = snapshot.context;
  const isSaved = snapshot.hasTag('saved');
  const isBusy = snapshot.hasTag('busy');

  return (
    <form
      className="flex items-start gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        actor.send({ type: 'subject.save' });
      }}
    >
      <TextField
        label={t('subject.label')}
        placeholder={t('subject.placeholder')}
        value={draft ?? room?.chat.subjectText ?? ''}
        onChange={(event) => actor.send({ type: 'subject.edit', text: event.target.value })}
        error={error === undefined ? undefined : describeFailure(error)}
        disabled={!room}
        autoComplete="off"
        className="flex-1"
      />
      <Button
        type="submit"
        variant="secondary"
        icon={isSaved ? Check : undefined}
        busy={isBusy}
        disabled={!isBusy && !isSaved && !snapshot.can({ type: 'subject.save' })}
        aria-live="polite"
        className="mt-6.5 h-11!"
      >
        {t(isSaved ? 'subject.saved' : 'subject.save')}
      </Button>
    </form>
  );
}
