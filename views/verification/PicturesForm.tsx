import clsx from 'clsx';
import { Camera, IdCard } from 'lucide-react';
import { useId, useState, type ReactElement, type ReactNode } from 'react';
import { readPhoto } from '#actors/verification/photo.ts';
import type { PictureKind, Pictures } from '#protocol/verification/fields.ts';
import { useAction } from '../shell/useAction.ts';
import { Button } from '../ui/Button.tsx';
import { FieldNote } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { t } from './texts.ts';

interface TileProps {
  kind: PictureKind;
  picture: string | undefined;
  isMissing: boolean;
  onChange: (picture: string) => void;
}

function Tile({ kind, picture, isMissing, onChange }: TileProps): ReactElement {
  const id = useId();
  const reading = useAction(readPhoto, onChange);
  const error = reading.errorText ?? (isMissing ? t('pictures.missing') : undefined);
  const Icon = kind === 'selfie' ? Camera : IdCard;
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div
        className={clsx(
          'relative grid aspect-4/3 place-items-center overflow-hidden rounded-control border bg-soft text-muted transition hover:text-ink',
          error ? 'border-danger' : 'border-line-strong',
          !picture && 'border-dashed',
        )}
      >
        {picture ? (
          <img
            alt=""
            src={`data:image/jpeg;base64,${picture}`}
            className="absolute size-full object-cover"
          />
        ) : (
          <Icon className="size-7" />
        )}
        <input
          id={id}
          type="file"
          accept="image/*"
          aria-describedby={error && `${id}-note`}
          className="absolute inset-0 size-full cursor-pointer text-transparent -outline-offset-2 file:hidden"
          onChange={({ target }) => target.files?.[0] && reading.run(target.files[0])}
        />
      </div>
      <label htmlFor={id} className="text-xs font-medium">
        {t(`pictures.${kind}`)}
        {kind === 'id_back' && (
          <span className="font-normal text-muted"> {t('pictures.optional')}</span>
        )}
      </label>
      <FieldNote id={`${id}-note`} error={error} />
    </div>
  );
}

interface PicturesFormProps {
  submitLabel: string;
  isBusy: boolean;
  error: string | undefined;
  onSubmit: (pictures: Pictures) => void;
  /** What the pictures must show. */
  children: ReactNode;
}

export function PicturesForm({
  submitLabel,
  isBusy,
  error,
  onSubmit,
  children,
}: PicturesFormProps): ReactElement {
  const [pictures, setPictures] = useState<Partial<Pictures>>({});
  const [wasTried, setTried] = useState(false);
  const { id_front, selfie } = pictures;
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        setTried(true);
        if (id_front && selfie) onSubmit({ ...pictures, id_front, selfie });
      }}
    >
      <div className="text-sm text-muted">{children}</div>
      <div className="grid max-w-lg grid-cols-3 gap-2.5">
        {(['id_front', 'id_back', 'selfie'] as const).map((kind) => (
          <Tile
            key={kind}
            kind={kind}
            picture={pictures[kind]}
            isMissing={wasTried && kind !== 'id_back' && !pictures[kind]}
            onChange={(picture) => setPictures((others) => ({ ...others, [kind]: picture }))}
          />
        ))}
      </div>
      {error && <Notice tone="error">{error}</Notice>}
      <Button type="submit" busy={isBusy} className="sm:self-start">
        {submitLabel}
      </Button>
    </form>
  );
}
