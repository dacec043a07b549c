import type { ReactElement, ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { valuesOf } from './form-values.ts';
import { Notice } from './Notice.tsx';
import { t } from './texts.ts';

interface ConfirmDialogProps {
  title: string;
  description?: ReactNode;
  confirmLabel: string;
  /** For what cannot be undone. */
  danger?: boolean;
  busy?: boolean;
  disabled?: boolean;
  error?: string;
  size?: 'sm' | 'md' | 'lg';
  /** Gets the values of any named fields among the children. */
  onConfirm: (values: Record<string, string>) => void;
  onClose: () => void;
  children?: ReactNode;
}

/** A question, or a small form, with one button that acts. */
export function ConfirmDialog({
  confirmLabel,
  danger,
  busy,
  disabled,
  error,
  onConfirm,
  children,
  ...dialog
}: ConfirmDialogProps): ReactElement {
  return (
    <Dialog {...dialog}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          // React sends it on through the portal, to any form around the dialog.
          event.stopPropagation();
          onConfirm(valuesOf(event.currentTarget));
        }}
      >
        {children}
        {error && <Notice tone="error">{error}</Notice>}
        <div className="flex flex-col-reverse gap-2 sm:flex-row sm:justify-end">
          <Button variant="secondary" onClick={dialog.onClose}>
            {t('cancel')}
          </Button>
          <Button type="submit" variant={danger ? 'danger' : 'primary'} {...{ busy, disabled }}>
            {confirmLabel}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
