import type { ReactElement } from 'react';
import { loadBrands, saveBanner } from '#actors/brands/calls.ts';
import type { BannerDraft } from '#protocol/brands/banners.ts';
import { pictureUrl } from '#protocol/brands/routes.ts';
import { BANNER_PLACES } from '#protocol/brands/site.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { BannerCard } from '../BannerCard.tsx';
import { t } from '../texts.ts';
import { Choices, PictureField, SaveBar } from './fields.tsx';
import { useDraft } from './useDraft.ts';

export function BannerEditor(props: { banner: BannerDraft; onClose: () => void }): ReactElement {
  const { banner, onClose } = props;
  const brands = useResource(loadBrands, {}).data?.brands ?? [];
  const saving = useAction(saveBanner, onClose);
  const { draft, change, errorOf, text, flag } = useDraft(banner, saving);
  const title = draft.title || t('banners.heading');
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        saving.run({ body: draft });
      }}
    >
      <div inert>
        <BannerCard banner={{ ...draft, title, link: '/', image_url: pictureUrl(draft.picture) }} />
      </div>
      <Section title={banner.title || t('banners.add')}>
        <TextField
          required
          autoFocus
          label={t('banners.heading')}
          maxLength={80}
          {...text('title')}
        />
        <TextField label={t('banners.text')} maxLength={160} {...text('text')} />
        <TextField
          required
          label={t('banners.link')}
          hint={t('banners.linkHint')}
          {...text('link')}
        />
        <PictureField
          use="banner"
          label={t('banners.picture')}
          value={draft.picture}
          error={errorOf('picture')}
          onChange={(picture) => change({ picture })}
        />
        <Choices
          label={t('banners.where')}
          options={BANNER_PLACES}
          nameOf={(place) => t(`banners.places.${place}`)}
          value={draft.places}
          error={errorOf('places')}
          onChange={(places) => change({ places })}
        />
        <div className="grid gap-4 sm:grid-cols-3">
          <SelectField
            label={t('banners.site')}
            value={draft.brand_id ?? ''}
            error={errorOf('brand_id')}
            onChange={({ target }) => change({ brand_id: Number(target.value) || null })}
          >
            <option value="">{t('banners.everySite')}</option>
            {brands.map(({ id, domain }) => (
              <option key={id} value={id}>
                {domain}
              </option>
            ))}
          </SelectField>
          <TextField type="date" label={t('banners.firstDay')} {...text('first_day')} />
          <TextField type="date" label={t('banners.lastDay')} {...text('last_day')} />
        </div>
        <Switch label={t('banners.active')} {...flag('is_active')} />
      </Section>
      <SaveBar isBusy={saving.isBusy} errorText={saving.errorText} onCancel={onClose} />
    </form>
  );
}
