import { iso31661Alpha2ToAlpha3 } from 'iso-3166/1-a2-to-1-a3.js';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadOwnProfile, saveProfile, type OwnProfile } from '#actors/browse/catalogue.ts';
import { BIO_LENGTH, type Profile } from '#protocol/browse/profile-routes.ts';
import { LANGUAGES, slugOf, TAGS_PER_MODEL } from '#protocol/browse/vocabulary.ts';
import { currentLanguage } from '../../locales/texts.ts';
import { useAction } from '../../shell/useAction.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button, buttonClass } from '../../ui/Button.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { TextArea } from '../../ui/TextArea.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { t as more } from '../more-texts.ts';
import { ToggleChip, toggled } from '../ToggleChip.tsx';
import { LinksEditor, ScheduleEditor, type EditorProps } from './EditorSections.tsx';
import { t } from './texts.ts';

const tagsIn = (text: string): string[] => [
  ...new Set(text.split(/[,#]/).map(slugOf).filter(Boolean)),
];

function BeingFound({ draft, edit }: EditorProps): ReactElement {
  const names = new Intl.DisplayNames(currentLanguage(), { type: 'region' });
  const countries = Object.keys(iso31661Alpha2ToAlpha3)
    .map((code) => ({ code, name: names.of(code) ?? code }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return (
    <Section title={t('editor.found')}>
      <fieldset className="flex flex-wrap gap-1.5">
        <legend className="mb-1.5 text-sm font-medium">{t('languages')}</legend>
        {LANGUAGES.map((language) => (
          <ToggleChip
            key={language}
            isOn={draft.languageList.includes(language)}
            onClick={() => edit({ languageList: toggled(draft.languageList, language) })}
          >
            {more(`language.${language}`)}
          </ToggleChip>
        ))}
      </fieldset>
      <SelectField
        label={t('editor.country')}
        hint={t('editor.countryHint')}
        value={draft.country ?? ''}
        onChange={({ target }) => edit({ country: target.value || null })}
      >
        <option value="">{t('editor.noCountry')}</option>
        {countries.map(({ code, name }) => (
          <option key={code} value={code}>
            {name}
          </option>
        ))}
      </SelectField>
      <Switch
        label={t('editor.follow')}
        checked={draft.followEnabled}
        onChange={({ target }) => edit({ followEnabled: target.checked })}
      />
    </Section>
  );
}

function Form({ profile, approvedTagSlugs }: OwnProfile): ReactElement {
  const { user } = useIdentity();
  const [draft, setDraft] = useState(profile);
  const [tagText, setTagText] = useState(profile.tags.join(', '));
  const saving = useAction(saveProfile);
  const edit = (change: Partial<Profile>): void => setDraft({ ...draft, ...change });
  const tags = tagsIn(tagText);

  return (
    <form
      className="flex flex-col gap-4 sm:gap-6"
      onSubmit={(event) => {
        event.preventDefault();
        saving.run({ ...draft, tags });
      }}
    >
      <Section
        title={t('editor.about')}
        action={
          user.compliance_status === 'approved' && (
            <Link
              to={`/${user.username}/bio`}
              className={buttonClass({ variant: 'secondary', size: 'sm' })}
            >
              {t('editor.view')}
            </Link>
          )
        }
      >
        <TextArea
          label={t('editor.bio')}
          rows={5}
          maxLength={BIO_LENGTH}
          value={draft.bio}
          onChange={({ target }) => edit({ bio: target.value })}
        />
        <TextField
          label={t('editor.tags')}
          hint={t('editor.tagsHint', { most: TAGS_PER_MODEL })}
          autoCapitalize="none"
          value={tagText}
          onChange={({ target }) => setTagText(target.value)}
        />
        <div
          role="group"
          aria-label={t('editor.approved')}
          className="-m-1 flex max-h-36 flex-wrap gap-1.5 overflow-y-auto p-1"
        >
          {approvedTagSlugs.map((tag) => (
            <ToggleChip
              key={tag}
              isOn={tags.includes(tag)}
              onClick={() => setTagText(toggled(tags, tag).join(', '))}
            >
              #{tag}
            </ToggleChip>
          ))}
        </div>
      </Section>
      <BeingFound draft={draft} edit={edit} />
      <ScheduleEditor draft={draft} edit={edit} />
      <LinksEditor draft={draft} edit={edit} />
      {saving.errorText && <Notice tone="error">{saving.errorText}</Notice>}
      <Button type="submit" size="lg" busy={saving.isBusy} className="sm:self-end">
        {t('editor.save')}
      </Button>
    </form>
  );
}

export default function ProfileEditor(): ReactElement {
  return <Loaded resource={useResource(loadOwnProfile)}>{(own) => <Form {...own} />}</Loaded>;
}
