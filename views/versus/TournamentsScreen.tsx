import { useState, type FormEvent, type ReactElement } from 'react';
import { cancelTournament, loadTournaments, scheduleTournament } from '#actors/versus/calls.ts';
import type { Tournament } from '#protocol/versus/records.ts';
import { MAX_ENTRANTS, TOURNAMENT_NAME_LENGTH } from '#protocol/versus/rules.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';
import { takesEntries, TournamentList } from './TournamentList.tsx';

const BLANK = { name: '', localTime: '' };

function ScheduleForm({ onDone }: { onDone: () => void }): ReactElement {
  const [draft, setDraft] = useState(BLANK);
  const schedule = useAction(scheduleTournament, () => {
    setDraft(BLANK);
    onDone();
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    schedule.run({ name: draft.name, starts_at: new Date(draft.localTime).toISOString() });
  }
  return (
    <form onSubmit={submit} className="grid items-start gap-4 sm:grid-cols-2">
      <TextField
        required
        label={t('admin.name')}
        maxLength={TOURNAMENT_NAME_LENGTH}
        value={draft.name}
        onChange={({ target }) => setDraft({ ...draft, name: target.value })}
      />
      <TextField
        required
        type="datetime-local"
        max="9999-01-01T00:00"
        label={t('admin.startsAt')}
        hint={t('admin.startsHint')}
        value={draft.localTime}
        onChange={({ target }) => setDraft({ ...draft, localTime: target.value })}
      />
      {schedule.errorText && (
        <Notice tone="error" className="col-span-full">
          {schedule.errorText}
        </Notice>
      )}
      <Button type="submit" busy={schedule.isBusy} className="justify-self-start">
        {t('admin.confirm')}
      </Button>
    </form>
  );
}

export default function TournamentsScreen(): ReactElement {
  const all = useResource(loadTournaments);
  const [doomed, doom] = useState<Tournament>();
  const cancel = useAction(cancelTournament, () => {
    doom(undefined);
    all.reload();
  });
  return (
    <div className="flex flex-col gap-4">
      <Section title={t('admin.schedule')} description={t('admin.about', { limit: MAX_ENTRANTS })}>
        <ScheduleForm onDone={all.reload} />
      </Section>
      <Section title={t('tournament.title')}>
        <Loaded resource={all}>
          {(tournaments) => (
            <TournamentList
              tournaments={tournaments}
              action={(one) =>
                (takesEntries(one) || one.status === 'running') && (
                  <Button size="sm" variant="secondary" onClick={() => doom(one)}>
                    {t('admin.cancel')}
                  </Button>
                )
              }
            />
          )}
        </Loaded>
      </Section>
      {doomed && (
        <ConfirmDialog
          danger
          title={t('admin.cancelTitle', { name: doomed.name })}
          description={t('admin.cancelText')}
          confirmLabel={t('admin.cancel')}
          busy={cancel.isBusy}
          error={cancel.errorText}
          onConfirm={() => cancel.run(doomed.id)}
          onClose={() => doom(undefined)}
        />
      )}
    </div>
  );
}
