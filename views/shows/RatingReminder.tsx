import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ModalProps } from '../shell/Modals.tsx';
import { IconButton } from '../ui/Button.tsx';
import { t } from './texts.ts';
import { Thumbs } from './Thumbs.tsx';

/** A card in the corner, as the visitor has moved on and should not be stopped. */
export default function RatingReminder({
  username,
  displayName: name,
  onClose,
}: ModalProps<'ratingReminder'>): ReactElement {
  return (
    <aside
      aria-label={t('rating.title', { name })}
      className="fixed right-3 bottom-[calc(4.25rem+env(safe-area-inset-bottom))] z-30 flex w-[min(22rem,100vw-1.5rem)] animate-rise flex-col gap-2 rounded-card border border-line bg-raised p-4 pt-2 shadow-overlay md:bottom-3"
    >
      <div className="flex items-center justify-between gap-2">
        <p role="status" className="min-w-0 font-semibold wrap-anywhere">
          {t('rating.ask.user', { name })}
        </p>
        <IconButton icon={X} label={t('rating.notNow')} onClick={onClose} className="-mr-2" />
      </div>
      <Thumbs username={username} mode="user" onRated={onClose} />
    </aside>
  );
}
