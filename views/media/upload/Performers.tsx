import type { ReactElement } from 'react';
import { loadPartners } from '#actors/media/manager.ts';
import type { MediaContents } from '#protocol/media/manager-routes.ts';
import type { OwnFile } from '#protocol/media/records.ts';
import { useResource } from '#views/shell/useResource.ts';
import { Checkbox } from '#views/ui/Toggles.tsx';
import { t } from '../texts.ts';

const PREFIX = 'performer:';

/** Reads what {@link Performers} adds to a form. The browser has checked that it is attested. */
export const contentsOf = (files: OwnFile[], values: Record<string, string>): MediaContents => ({
  upload_ids: files.map(({ id }) => id),
  performers: Object.keys(values).flatMap((name) =>
    name.startsWith(PREFIX) ? name.slice(PREFIX.length) : [],
  ),
  attested: true,
});

/** Names everyone who is in an upload, from among the model's consenting partners. */
export function Performers(): ReactElement {
  const partners = useResource(loadPartners, {}).data?.partners ?? [];
  return (
    <fieldset className="flex flex-col gap-2 rounded-control bg-soft p-3">
      <legend className="sr-only">{t('upload.performers')}</legend>
      {partners.map((name) => (
        <Checkbox key={name} name={PREFIX + name} label={t('upload.shows', { name })} />
      ))}
      <Checkbox
        name="attested"
        required
        label={t(partners.length > 0 ? 'upload.attest' : 'upload.attestAlone')}
        hint={t('upload.partnersHint')}
      />
    </fieldset>
  );
}
