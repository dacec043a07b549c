import { Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { removeMedia } from '#actors/media/manager.ts';
import type { ManagedMedia } from '#protocol/media/manager-routes.ts';
import { mediaPath } from '#protocol/media/rules.ts';
import { useAction } from '#views/shell/useAction.ts';
import { IconButton } from '#views/ui/Button.tsx';
import { ConfirmDialog } from '#views/ui/ConfirmDialog.tsx';
import { Picture } from '#views/ui/Picture.tsx';
import { TokenAmount } from '#views/ui/TokenAmount.tsx';
import { lengthOf } from '../MediaCard.tsx';
import { t } from '../texts.ts';
import { ItemDialog } from './ItemDialog.tsx';
import { StatusBadge } from './StatusBadge.tsx';

export function ItemRow({
  item,
  onChange,
}: {
  item: ManagedMedia;
  onChange: () => void;
}): ReactElement {
  const [dialog, setDialog] = useState<'edit' | 'remove'>();
  const close = (): void => setDialog(undefined);
  const removal = useAction(removeMedia, onChange);
  const { files } = item;
  const waiting = files.find(({ status }) => status === 'inReview' || status === 'processing');
  const status = item.is_published ? 'approved' : ((waiting ?? files[0])?.status ?? 'erased');

  return (
    <li className="flex items-start gap-3 py-3">
      <Picture
        src={files.find((file) => file.thumbnail_url)?.thumbnail_url}
        alt=""
        ratio="16:9"
        seed={item.slug}
        className="w-24 shrink-0 rounded-control sm:w-32"
      />
      <div className="flex min-w-0 flex-1 flex-col gap-1.5 text-sm">
        <h3 className="truncate font-semibold">
          {item.is_published ? (
            <Link to={mediaPath(item)} className="hover:text-accent-ink">
              {item.name}
            </Link>
          ) : (
            item.name
          )}
        </h3>
        <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted">
          <StatusBadge status={status} />
          {item.token_price > 0 ? (
            <TokenAmount amount={item.token_price} className="text-ink" />
          ) : (
            t('card.free')
          )}
          {item.is_published && <span>{lengthOf(item)}</span>}
          {item.sales > 0 && <span>{t('manager.sales', { count: item.sales })}</span>}
        </p>
        {files.map(
          ({ id, filename, reason }) =>
            reason && (
              <p key={id} className="text-danger wrap-anywhere">
                {filename}: {reason}
              </p>
            ),
        )}
      </div>
      <div className="flex max-sm:flex-col">
        <IconButton
          icon={Pencil}
          size="sm"
          label={t('manager.edit', item)}
          onClick={() => setDialog('edit')}
        />
        <IconButton
          icon={Trash2}
          size="sm"
          label={t('manager.remove', item)}
          onClick={() => setDialog('remove')}
        />
      </div>
      {dialog === 'edit' && (
        <ItemDialog
          item={item}
          onClose={close}
          onSaved={() => {
            close();
            onChange();
          }}
        />
      )}
      {dialog === 'remove' && (
        <ConfirmDialog
          danger
          size="sm"
          title={t('manager.remove', item)}
          description={t('manager.removeText')}
          confirmLabel={t('avatar.remove')}
          busy={removal.isBusy}
          error={removal.errorText}
          onConfirm={() => removal.run({ params: { id: item.id } })}
          onClose={close}
        />
      )}
    </li>
  );
}
