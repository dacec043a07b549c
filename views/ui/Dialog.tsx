import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { IconButton } from './Button.tsx';
import { portalContainer } from './overlay.ts';
import { t } from './texts.ts';

const WIDTHS = {
  sm: 'sm:max-w-sm',
  md: 'sm:max-w-md sideways:max-w-xl',
  lg: 'sm:max-w-2xl',
  xl: 'sm:max-w-4xl',
};

/** The controls that opened the latest dialogs, newest first. */
let recentOpeners: HTMLElement[] = [];

/**
 * Where the focus may return. Radix knows only triggers of its own, and charts open our dialogs,
 * often from a menu item or another dialog that is gone by the time this one closes.
 */
function findOpeners(): HTMLElement[] {
  const active = document.activeElement as HTMLElement;
  const menuTrigger = active.closest('[role=menu]')?.getAttribute('aria-labelledby');
  const opener = (menuTrigger && document.getElementById(menuTrigger)) || active;
  recentOpeners = [...new Set([opener, ...recentOpeners])].filter(
    (element) => element.isConnected && element !== document.body,
  );
  return recentOpeners;
}

interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  /** Escape, the close button or a press outside. The dialog is open for as long as it is mounted. */
  onClose: () => void;
  children?: ReactNode;
  /** Buttons, the main one last. */
  footer?: ReactNode;
}

/** A modal dialog, which is a sheet at the bottom of a phone. */
export function Dialog({
  title,
  description,
  size = 'md',
  onClose,
  children,
  footer,
}: DialogProps): ReactElement {
  const [openers] = useState(findOpeners);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal container={portalContainer()}>
        <Radix.Overlay className="fixed inset-0 z-40 flex animate-fade items-end justify-center bg-black/60 sm:items-center sm:p-6">
          <Radix.Content
            {...(description ? {} : { 'aria-describedby': undefined })}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (document.activeElement !== document.body) return;
              openers.find((opener) => opener.isConnected)?.focus();
            }}
            onInteractOutside={(event) => {
              if ((event.target as Element).closest('[data-toasts]')) event.preventDefault();
            }}
            className={clsx(
              'relative flex max-h-[92dvh] w-full animate-rise flex-col gap-5 overflow-y-auto',
              'rounded-t-3xl border border-line bg-surface text-ink shadow-overlay outline-none',
              'p-5 pb-[max(1.25rem,env(safe-area-inset-bottom))] sm:rounded-3xl sm:p-7',
              WIDTHS[size],
            )}
          >
            <div className="pr-10">
              <Radix.Title className="font-display text-2xl font-bold wrap-anywhere">
                {title}
              </Radix.Title>
              {description && (
                <Radix.Description className="mt-1.5 text-sm wrap-break-word text-muted">
                  {description}
                </Radix.Description>
              )}
            </div>
            {children && <div>{children}</div>}
            {footer && (
              <div className="flex flex-col-reverse gap-2 sm:flex-row sm:justify-end">{footer}</div>
            )}
            <Radix.Close asChild>
              <IconButton
                icon={X}
                label={t('close')}
                className="absolute top-4 right-3 sm:top-6 sm:right-5"
              />
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
