import { ImagePlus, RotateCcw, Trash2 } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { addPicture } from '#actors/brands/calls.ts';
import { pictureUrl, type PictureUse } from '#protocol/brands/routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Field, FieldNote } from '../../ui/Field.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';
import { t } from '../texts.ts';

interface ValueProps<Value> {
  label: string;
  value: Value;
  error?: string;
  onChange: (value: Value) => void;
}

export function PictureField(props: ValueProps<string | null> & { use: PictureUse }): ReactElement {
  const { use, label, value, error, onChange } = props;
  const chooser = useRef<HTMLInputElement>(null);
  const adding = useAction(addPicture, onChange);
  const url = pictureUrl(value);
  return (
    <Field label={label} hint={t(`picture.${use}`)} error={adding.errorText ?? error}>
      {(control) => (
        <div className="flex items-center gap-2">
          <input
            hidden
            ref={chooser}
            type="file"
            name={use}
            accept="image/png,image/jpeg,image/webp,image/gif"
            onChange={({ target }) => {
              const file = target.files?.[0];
              if (file) adding.run({ use, file });
              target.value = '';
            }}
          />
          {url && (
            <img src={url} alt="" className="h-10 min-w-0 rounded-md bg-soft object-contain" />
          )}
          <Button
            {...control}
            variant="secondary"
            icon={ImagePlus}
            busy={adding.isBusy}
            onClick={() => chooser.current?.click()}
          >
            {t('picture.choose')}
          </Button>
          {url && (
            <IconButton
              icon={Trash2}
              label={t('picture.remove', { name: label })}
              onClick={() => onChange(null)}
            />
          )}
        </div>
      )}
    </Field>
  );
}

export function ColourField(props: ValueProps<string> & { standard: string }): ReactElement {
  const { label, value, standard, error, onChange } = props;
  return (
    <Field label={label} error={error}>
      {(control) => (
        <div className="flex items-center gap-2">
          <input
            {...control}
            type="color"
            value={value || standard}
            onChange={({ target }) => onChange(target.value)}
            className="h-10 w-14 shrink-0 cursor-pointer rounded-control border border-line-strong bg-surface p-1"
          />
          <span className="text-sm text-muted tabular-nums">{value || t('look.standard')}</span>
          {value && (
            <IconButton
              size="sm"
              icon={RotateCcw}
              label={t('look.reset', { name: label })}
              onClick={() => onChange('')}
            />
          )}
        </div>
      )}
    </Field>
  );
}

export function Choices<Value extends string>(
  props: ValueProps<Value[]> & { options: readonly Value[]; nameOf: (option: Value) => string },
): ReactElement {
  const { label, value, error, options, nameOf, onChange } = props;
  const toggle = (option: Value, isOn: boolean): void =>
    onChange(options.filter((one) => (one === option ? isOn : value.includes(one))));
  return (
    <fieldset>
      <legend className="mb-2 text-sm font-medium">{label}</legend>
      <div className="flex flex-wrap gap-x-5 gap-y-2">
        {options.map((option) => (
          <Checkbox
            key={option}
            label={nameOf(option)}
            checked={value.includes(option)}
            onChange={({ target }) => toggle(option, target.checked)}
          />
        ))}
      </div>
      <FieldNote id={`${options.join('-')}-note`} error={error} />
    </fieldset>
  );
}

interface SaveBarProps {
  isBusy: boolean;
  errorText: string | undefined;
  onCancel: () => void;
}

/** Stays in view, and repeats a refusal whose field may have scrolled away. */
export function SaveBar({ isBusy, errorText, onCancel }: SaveBarProps): ReactElement {
  return (
    <div className="sticky bottom-16 z-10 flex flex-wrap items-center justify-end gap-2 rounded-card border bg-raised p-3 shadow-overlay md:bottom-3">
      <p role="status" className="min-w-40 flex-1 text-sm text-danger empty:hidden">
        {errorText}
      </p>
      <Button variant="secondary" onClick={onCancel}>
        {t('cancel')}
      </Button>
      <Button type="submit" busy={isBusy}>
        {t('save')}
      </Button>
    </div>
  );
}
