import { useState, type ReactElement } from 'react';
import { saveMedia } from '#actors/media/manager.ts';
import { FAN_LEVELS } from '#protocol/fanclubs/rules.ts';
import type { ManagedMedia, MediaDetails } from '#protocol/media/manager-routes.ts';
import {
  MAX_MEDIA_PRICE,
  MAX_MEDIA_TAGS,
  MEDIA_DESCRIPTION_LENGTH,
  MEDIA_NAME_LENGTH,
} from '#protocol/media/rules.ts';
import { useAction } from '#views/shell/useAction.ts';
import { ConfirmDialog } from '#views/ui/ConfirmDialog.tsx';
import { SelectField, TextField } from '#views/ui/Field.tsx';
import { TextArea } from '#views/ui/TextArea.tsx';
import { Switch } from '#views/ui/Toggles.tsx';
import { t } from '../texts.ts';
import { FilePicker, useChosenFiles } from '../upload/FilePicker.tsx';
import { contentsOf, Performers } from '../upload/Performers.tsx';

const USUAL_PRICE = 50;

const detailsOf = (values: Record<string, string>): MediaDetails => ({
  name: values.name ?? '',
  description: values.description ?? '',
  token_price: Number(values.token_price),
  tags: [...new Set(values.tags?.toLowerCase().match(/[^\s,#]+/g))],
  fanclub_access_level: FAN_LEVELS.find((level) => level === values.level) ?? null,
  is_free_no_auth: 'is_free_no_auth' in values,
  is_exclusive: 'is_exclusive' in values,
  is_cover_clear: 'is_cover_clear' in values,
});

interface ItemDialogProps {
  /** Without one, the dialog uploads a new item. */
  item?: ManagedMedia;
  onSaved: () => void;
  onClose: () => void;
}

export function ItemDialog({ item, onSaved, onClose }: ItemDialogProps): ReactElement {
  const files = useChosenFiles();
  const saving = useAction(saveMedia, onSaved);
  const [isFree, setFree] = useState(item?.token_price === 0);
  const isVideo = item
    ? item.type_name === 'videos'
    : files.entries.some(({ file }) => file.type.startsWith('video/'));

  function save(values: Record<string, string>): void {
    const details = detailsOf(values);
    if (item) saving.run({ details, id: item.id });
    else if (files.ready) saving.run({ details, contents: contentsOf(files.ready, values) });
  }

  return (
    <ConfirmDialog
      size="lg"
      title={item ? t('manager.edit', item) : t('manager.add')}
      description={!item && t('manager.addText')}
      confirmLabel={t(item ? 'library.save' : 'manager.submit')}
      disabled={!item && !files.ready}
      busy={saving.isBusy}
      error={saving.errorText}
      onConfirm={save}
      onClose={() => (files.entries.length === 0 || confirm(t('manager.discard'))) && onClose()}
    >
      {!item && <FilePicker files={files} use="media" />}
      <TextField
        name="name"
        label={t('manager.name')}
        defaultValue={item?.name}
        maxLength={MEDIA_NAME_LENGTH}
        required
      />
      <TextArea
        name="description"
        label={t('manager.description')}
        rows={2}
        defaultValue={item?.description}
        maxLength={MEDIA_DESCRIPTION_LENGTH}
      />
      <TextField
        name="tags"
        label={t('gallery.tags')}
        hint={t('manager.tagsHint', { count: MAX_MEDIA_TAGS })}
        defaultValue={item?.tags.join(' ')}
        autoCapitalize="none"
      />
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          name="token_price"
          type="number"
          inputMode="numeric"
          label={t('manager.price')}
          hint={t('manager.priceHint')}
          min={0}
          max={MAX_MEDIA_PRICE}
          required
          defaultValue={item?.token_price ?? USUAL_PRICE}
          onChange={({ target }) => setFree(target.valueAsNumber === 0)}
        />
        <SelectField
          name="level"
          label={t('manager.level')}
          defaultValue={item?.fanclub_access_level ?? ''}
          disabled={isFree}
        >
          <option value="">{t('manager.levels.none')}</option>
          {FAN_LEVELS.map((level) => (
            <option key={level} value={level}>
              {t(`manager.levels.${level}`)}
            </option>
          ))}
        </SelectField>
      </div>
      {isFree && (
        <Switch
          name="is_free_no_auth"
          label={t('manager.noAuth')}
          hint={t('manager.noAuthHint')}
          defaultChecked={item?.is_free_no_auth}
        />
      )}
      {isVideo && (
        <Switch
          name="is_exclusive"
          label={t('card.exclusive')}
          hint={t('manager.exclusiveHint')}
          defaultChecked={item?.is_exclusive}
        />
      )}
      {!isVideo && !isFree && (
        <Switch
          name="is_cover_clear"
          label={t('manager.cover')}
          hint={t('manager.coverHint')}
          defaultChecked={item?.is_cover_clear}
        />
      )}
      {!item && <Performers />}
    </ConfirmDialog>
  );
}
