import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import {
  NETWORKS,
  SCHEDULE_SLOTS,
  type Profile,
  type Slot,
} from '#protocol/browse/profile-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';
import { t } from './texts.ts';

export interface EditorProps {
  draft: Profile;
  edit: (change: Partial<Profile>) => void;
}

const DAYS = [0, 1, 2, 3, 4, 5, 6];
/** 1 January 2024 was a Monday. */
const dayName = (day: number): string =>
  formatDate(Date.UTC(2024, 0, 1 + day), { weekday: 'long', timeZone: 'UTC' });

export function ScheduleEditor({ draft: { schedule, timeZone }, edit }: EditorProps): ReactElement {
  const zones = [...new Set([timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].sort();
  const last = schedule.at(-1);
  const next: Slot = last
    ? { ...last, day: (last.day + 1) % DAYS.length }
    : { day: 0, from: '20:00', to: '22:00' };
  return (
    <Section title={t('schedule')} description={t('editor.scheduleText')}>
      <SelectField
        label={t('editor.timeZone')}
        hint={t('editor.timeZoneHint')}
        value={timeZone}
        onChange={({ target }) => edit({ timeZone: target.value })}
      >
        {zones.map((zone) => (
          <option key={zone}>{zone}</option>
        ))}
      </SelectField>
      {schedule.map((slot, index) => {
        const change = (fields: Partial<Slot>): void =>
          edit({ schedule: schedule.with(index, { ...slot, ...fields }) });
        return (
          <div key={index} className="flex flex-wrap items-center gap-2">
            <SelectField
              hideLabel
              label={t('editor.day')}
              value={slot.day}
              onChange={({ target }) => change({ day: Number(target.value) })}
              className="grow max-sm:basis-full"
            >
              {DAYS.map((day) => (
                <option key={day} value={day}>
                  {dayName(day)}
                </option>
              ))}
            </SelectField>
            {(['from', 'to'] as const).map((end) => (
              <TextField
                key={end}
                hideLabel
                required
                type="time"
                label={t(`editor.${end}`)}
                value={slot[end]}
                onChange={({ target }) => change({ [end]: target.value })}
                className="flex-1"
              />
            ))}
            <IconButton
              icon={X}
              label={t('editor.removeSlot')}
              onClick={() => edit({ schedule: schedule.toSpliced(index, 1) })}
            />
          </div>
        );
      })}
      <Button
        variant="secondary"
        icon={Plus}
        className="self-start"
        disabled={schedule.length >= SCHEDULE_SLOTS}
        onClick={() => edit({ schedule: [...schedule, next] })}
      >
        {t('editor.addSlot')}
      </Button>
    </Section>
  );
}

export function LinksEditor({ draft: { links }, edit }: EditorProps): ReactElement {
  return (
    <Section title={t('links')} description={t('editor.linksText')}>
      <div className="grid gap-x-6 gap-y-5 sm:grid-cols-2">
        {NETWORKS.map((network) => {
          const link = links.find((one) => one.network === network) ?? {
            network,
            handle: '',
            streamIcon: false,
          };
          const change = (fields: Partial<typeof link>): void =>
            edit({
              links: [...links.filter((one) => one !== link), { ...link, ...fields }].filter(
                (one) => one.handle,
              ),
            });
          return (
            <div key={network} className="flex flex-col gap-2">
              <TextField
                label={t(`network.${network}`)}
                autoCapitalize="none"
                value={link.handle}
                onChange={({ target }) => change({ handle: target.value.trim().replace(/^@/, '') })}
              />
              <Checkbox
                label={t('editor.streamIcon')}
                disabled={!link.handle}
                checked={link.streamIcon}
                onChange={({ target }) => change({ streamIcon: target.checked })}
              />
            </div>
          );
        })}
      </div>
    </Section>
  );
}
