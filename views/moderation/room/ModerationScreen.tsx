import type { ReactElement } from 'react';
import { loadRoomTerms, saveRoomTerms } from '#actors/moderation/room.ts';
import { RANK } from '#protocol/moderation/room.ts';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField } from '../../ui/Field.tsx';
import { valuesOf } from '../../ui/form-values.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Section } from '../../ui/Section.tsx';
import { TextArea } from '../../ui/TextArea.tsx';
import { t } from '../texts.ts';
import { MarkList } from './MarkList.tsx';

const EXPIRY_DAYS = ['1', '7', '14', '30', '90', '0'];

function BlockedTerms({ terms }: { terms: string[] }): ReactElement {
  const app = useApp();
  const saving = useAction(saveRoomTerms, () =>
    app.toast({ appearance: 'success', text: t('terms.saved') }),
  );
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        const lines = valuesOf(event.currentTarget).terms?.split('\n') ?? [];
        saving.run({ body: { terms: lines.filter((line) => line.trim()) } });
      }}
    >
      <TextArea
        name="terms"
        label={t('terms.label')}
        defaultValue={terms.join('\n')}
        error={saving.errorText}
      />
      <Button type="submit" busy={saving.isBusy} className="self-end">
        {t('terms.save')}
      </Button>
    </form>
  );
}

export default function ModerationScreen(): ReactElement {
  const { user } = useIdentity();
  const { values, save } = useSettings();
  const blocked = useResource(loadRoomTerms, {});
  return (
    <>
      <Section title={t('list.title')} description={t('list.text')}>
        <MarkList room={user.username} rank={RANK.streamer} />
      </Section>
      <Section title={t('expiry.title')} description={t('expiry.text')}>
        <SelectField
          hideLabel
          label={t('expiry.title')}
          value={values.mod_expire}
          onChange={(event) => save({ mod_expire: event.target.value })}
          className="sm:max-w-60"
        >
          {[...new Set([...EXPIRY_DAYS, values.mod_expire])].map((days) => (
            <option key={days} value={days}>
              {t('expiry.days', { count: Number(days) })}
            </option>
          ))}
        </SelectField>
      </Section>
      <Section title={t('terms.title')} description={t('terms.text')}>
        <Loaded resource={blocked}>{({ terms }) => <BlockedTerms terms={terms} />}</Loaded>
      </Section>
    </>
  );
}
