import type { ReactElement } from 'react';
import type { BotFields } from '#protocol/ai/records.ts';
import { TextArea } from '../ui/TextArea.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { t } from './texts.ts';

export const characterOf = (values: Record<string, string>): BotFields => ({
  bio: values.bio ?? '',
  instructions: values.instructions ?? '',
  nsfw: values.nsfw === 'on',
  is_active: values.is_active === 'on',
});

/** What a persona and a model's bot have in common. */
export function CharacterFields({ saved }: { saved?: BotFields | null }): ReactElement {
  return (
    <>
      <TextArea
        name="bio"
        required
        rows={2}
        maxLength={500}
        label={t('fields.bio')}
        defaultValue={saved?.bio}
      />
      <TextArea
        name="instructions"
        required
        maxLength={4000}
        label={t('fields.instructions')}
        hint={t('fields.instructionsHint')}
        defaultValue={saved?.instructions}
      />
      <Switch name="nsfw" label={t('fields.nsfw')} defaultChecked={saved?.nsfw} />
      <Switch name="is_active" label={t('fields.active')} defaultChecked={saved?.is_active} />
    </>
  );
}
