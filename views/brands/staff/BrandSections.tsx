import type { ReactElement } from 'react';
import { gender } from '#protocol/account/user.ts';
import { STANDARD_COLOURS } from '#protocol/brands/palette.ts';
import { MAX_CSS_LENGTH, NON_NUDE_TAG, type BrandDraft } from '#protocol/brands/routes.ts';
import { variant } from '#protocol/brands/site.ts';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';
import { TextArea } from '../../ui/TextArea.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { t } from '../texts.ts';
import { Choices, ColourField, PictureField } from './fields.tsx';
import type { DraftControl } from './useDraft.ts';

type Props = DraftControl<BrandDraft>;

const COLOURS = ['accent_color', 'light_color', 'dark_color'] as const;
const FLAGS = [
  'is_non_nude',
  'hide_explicit',
  'show_offline_pic_on_browse_page',
  'hide_banner',
] as const;
const EXACT = { autoCapitalize: 'none', autoComplete: 'off', spellCheck: false };

export function Look({ draft, change, errorOf, text, flag }: Props): ReactElement {
  return (
    <Section title={t('look.title')}>
      <TextField required autoFocus label={t('name')} maxLength={40} {...text('display_name')} />
      <TextField
        required
        label={t('domain')}
        hint={t('domainHint')}
        {...EXACT}
        {...text('domain')}
      />
      {(['logo', 'favicon'] as const).map((use) => (
        <PictureField
          key={use}
          use={use}
          label={t(`look.${use}`)}
          value={draft[use]}
          error={errorOf(use)}
          onChange={(name) => change({ [use]: name })}
        />
      ))}
      <div className="grid grid-cols-[repeat(auto-fit,minmax(10rem,1fr))] gap-4">
        {COLOURS.map((name) => (
          <ColourField
            key={name}
            label={t(`look.${name}`)}
            standard={STANDARD_COLOURS[name]}
            value={draft[name]}
            error={errorOf(name)}
            onChange={(colour) => change({ [name]: colour })}
          />
        ))}
      </div>
      <Switch label={t('look.dark')} {...flag('force_dark_mode')} />
      <TextArea
        rows={6}
        label={t('look.css')}
        hint={t('look.cssHint')}
        maxLength={MAX_CSS_LENGTH}
        style={{ fontFamily: 'monospace' }}
        {...EXACT}
        {...text('custom_css')}
      />
    </Section>
  );
}

export function Content({ draft, change, errorOf, text, flag }: Props): ReactElement {
  return (
    <Section title={t('content.title')}>
      <SelectField label={t('content.variant')} {...text('variant')}>
        {variant.options.map((one) => (
          <option key={one} value={one}>
            {t(`variants.${one}`)}
          </option>
        ))}
      </SelectField>
      {draft.variant === 'niche' && (
        <>
          <Choices
            label={t('content.genders')}
            options={gender.options}
            nameOf={(one) => t(`genders.${one}`)}
            value={draft.genders}
            onChange={(genders) => change({ genders })}
          />
          <TextField
            label={t('content.tags')}
            hint={t('content.tagsHint')}
            error={errorOf('tags')}
            defaultValue={draft.tags.join(' ')}
            onChange={({ target }) => change({ tags: target.value.match(/[^\s,#]+/g) ?? [] })}
            {...EXACT}
          />
        </>
      )}
      {FLAGS.map((name) => (
        <Switch
          key={name}
          label={t(`content.${name}`)}
          hint={t(`content.${name}_hint`, { tag: NON_NUDE_TAG })}
          {...flag(name)}
        />
      ))}
    </Section>
  );
}

export function Wording({ text }: Props): ReactElement {
  return (
    <Section title={t('wording.title')} description={t('wording.about')}>
      <TextField label={t('wording.heading')} maxLength={80} {...text('h1_content')} />
      <TextField label={t('wording.metaTitle')} maxLength={80} {...text('meta_title')} />
      <TextField
        label={t('wording.metaDescription')}
        maxLength={200}
        {...text('meta_description')}
      />
      <TextField type="email" label={t('wording.email')} {...text('support_email')} />
    </Section>
  );
}

export function Partner({ text, flag }: Props): ReactElement {
  return (
    <Section title={t('partner.title')} description={t('partner.about')}>
      <TextField label={t('partner.owner')} maxLength={30} {...EXACT} {...text('owner')} />
      <Switch label={t('partner.others')} {...flag('is_allow_affiliate_id')} />
      <TextField
        label={t('partner.sitecode')}
        hint={t('partner.sitecodeHint')}
        maxLength={30}
        {...EXACT}
        {...text('sitecode')}
      />
      <TextField
        label={t('partner.analytics')}
        hint={t('partner.analyticsHint')}
        maxLength={60}
        {...EXACT}
        {...text('analytics_id')}
      />
    </Section>
  );
}
