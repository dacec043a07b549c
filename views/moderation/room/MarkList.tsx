import { ShieldCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadMarks, moderate } from '#actors/moderation/room.ts';
import { mark, rankNeededTo, type Mark, type MarkRecord } from '#protocol/moderation/room.ts';
import { formatDate } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { valuesOf } from '../../ui/form-values.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { t } from '../texts.ts';

const TONES = {
  banned: 'danger',
  kicked: 'warning',
  silenced: 'neutral',
  moderator: 'info',
} as const;

const termsOf = ({ by, until }: MarkRecord): string =>
  [
    by ? t('list.by', { name: by }) : t('list.automatic'),
    until && t('list.until', { date: formatDate(until) }),
  ]
    .filter(Boolean)
    .join(' · ');

/** A room's moderators and its ban list. What is typed as a name also narrows the list. */
export function MarkList({ room, rank }: { room: string; rank: number }): ReactElement {
  const params = { username: room };
  const [name, setName] = useState('');
  const list = useResource(loadMarks, { params });
  const marking = useAction(moderate, () => {
    setName('');
    list.reload();
  });
  const matches = ({ username }: MarkRecord): boolean =>
    username.toLowerCase().includes(name.trim().toLowerCase());

  const rowOf = (record: MarkRecord): ReactElement => {
    const { username, state } = record;
    return (
      <li key={`${username} ${state}`} className="flex items-center gap-3 py-2.5">
        <div className="min-w-0 flex-1">
          <p className="text-sm font-semibold wrap-anywhere">
            {username} <Badge tone={TONES[state]}>{t(`marks.${state}`)}</Badge>
          </p>
          <p className="text-xs text-muted">{termsOf(record)}</p>
        </div>
        {rank >= rankNeededTo(state, false) && (
          <Button
            size="sm"
            variant="secondary"
            onClick={() => marking.run({ params, body: { username, state, value: false } })}
          >
            {t(`clear.${state}`)}
          </Button>
        )}
      </li>
    );
  };

  return (
    <div className="flex flex-col gap-3">
      <form
        className="grid grid-cols-[1fr_auto] items-end gap-2 sm:grid-cols-[1fr_11rem_auto]"
        onSubmit={(event) => {
          event.preventDefault();
          const state = valuesOf(event.currentTarget).state as Mark;
          marking.run({ params, body: { username: name, state } });
        }}
      >
        <TextField
          required
          label={t('list.username')}
          autoCapitalize="none"
          value={name}
          onChange={(event) => setName(event.target.value)}
          className="max-sm:col-span-2"
        />
        <SelectField name="state" label={t('list.action')} defaultValue="silenced">
          {mark.options
            .filter((state) => rank >= rankNeededTo(state, true))
            .map((state) => (
              <option key={state} value={state}>
                {t(`set.${state}`)}
              </option>
            ))}
        </SelectField>
        <Button type="submit" busy={marking.isBusy} className="h-11!">
          {t('list.apply')}
        </Button>
      </form>
      {marking.errorText && <Notice tone="error">{marking.errorText}</Notice>}
      <Loaded resource={list}>
        {({ marks }) =>
          marks.length === 0 ? (
            <EmptyState icon={ShieldCheck} title={t('list.empty')} text={t('list.emptyText')} />
          ) : (
            <ul aria-label={t('list.title')} className="divide-y divide-line">
              {marks.filter(matches).map(rowOf)}
            </ul>
          )
        }
      </Loaded>
    </div>
  );
}
