import { useSelector } from '@xstate/react';
import clsx from 'clsx';
import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { translate } from '../locales/texts.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { NOTICE_TONES } from '../ui/Notice.tsx';
import { t } from './texts.ts';
import { useApp } from './useApp.ts';

export function Toasts(): ReactElement {
  const app = useApp();
  const toasts = useSelector(app.toasts, ({ context }) => context.toasts);
  const hold = (): void => app.toasts.send({ type: 'toasts.hold' });
  const release = (): void => app.toasts.send({ type: 'toasts.release' });
  return (
    <section
      data-toasts
      aria-label={t('toasts.label')}
      aria-live="polite"
      onPointerEnter={hold}
      onPointerLeave={release}
      onFocus={hold}
      onBlur={release}
      className="pointer-events-none fixed top-32 right-3 z-60 flex max-w-[min(24rem,100vw-1.5rem)] flex-col items-end gap-2 sm:top-auto sm:right-auto sm:bottom-5 sm:left-5 sm:items-start"
    >
      {toasts.map(({ id, appearance, text, action }) => {
        const { icon: Icon, ink } = NOTICE_TONES[appearance];
        return (
          <div
            key={id}
            data-appearance={appearance}
            className="pointer-events-auto flex animate-rise items-center gap-3 rounded-card border border-line bg-raised py-2 pr-2 pl-4 text-sm shadow-overlay"
          >
            <Icon className={clsx('size-5 shrink-0', ink)} />
            <p className="min-w-0 font-medium wrap-anywhere">{translate(text)}</p>
            {action === 'reload' && (
              <Button size="sm" onClick={app.reloadPage}>
                {t('reload')}
              </Button>
            )}
            <IconButton
              size="sm"
              icon={X}
              label={t('toasts.dismiss')}
              onClick={() => app.toasts.send({ type: 'toast.dismiss', id })}
            />
          </div>
        );
      })}
    </section>
  );
}
