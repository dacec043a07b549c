import type { ReactElement } from 'react';
import type { ListedRoom } from '#protocol/browse/routes.ts';
import { SWIPE_LIMITS } from '#protocol/browse/swipe.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { valuesOf } from '../../ui/form-values.ts';
import { Checkbox } from '../../ui/Toggles.tsx';
import { t } from './texts.ts';
import { useLibrary } from './useLibrary.ts';

export function CollectDialog({
  room: { id, displayName },
  onClose,
}: {
  room: ListedRoom;
  onClose: () => void;
}): ReactElement {
  const { library, change } = useLibrary();
  return (
    <Dialog size="sm" title={t('saveTitle', { name: displayName })} onClose={onClose}>
      <div className="flex flex-col gap-4">
        {library.collections.map(({ name, content }) => (
          <Checkbox
            key={name}
            label={name}
            checked={content.includes(id)}
            onChange={({ target }) => change({ type: 'collect', name, id, isOn: target.checked })}
          />
        ))}
        <form
          className="flex items-end gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            const name = valuesOf(event.currentTarget).name?.trim();
            if (name) change({ type: 'collect', name, id, isOn: true });
            event.currentTarget.reset();
          }}
        >
          <TextField
            required
            name="name"
            label={t('newCollection')}
            maxLength={SWIPE_LIMITS.name}
            className="flex-1"
          />
          <Button type="submit" className="h-11!">
            {t('add')}
          </Button>
        </form>
      </div>
    </Dialog>
  );
}
