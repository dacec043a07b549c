import { Smile } from 'lucide-react';
import { useRef, useState, type ReactElement, type RefObject } from 'react';
import { EmoticonChoices } from '../media/RoomEmoticons.tsx';
import { LazyPart } from '../shell/Crashes.tsx';
import { lazyView } from '../shell/lazy-view.ts';
import { IconButton } from '../ui/Button.tsx';
import { Popover } from '../ui/Popover.tsx';
import { LoadingState } from '../ui/States.tsx';
import { t } from './texts.ts';

const EmojiGrid = lazyView(() => import('./EmojiGrid.tsx'));

interface EmojiButtonProps {
  /** The emoji goes in at this box's caret, and the focus follows it. */
  input: RefObject<HTMLInputElement | null>;
  onChange: (text: string) => void;
}

export function EmojiButton({ input, onChange }: EmojiButtonProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const caretAfterPick = useRef<number>(undefined);

  function pick(emoji: string): void {
    if (!input.current) return;
    const { value, selectionStart, selectionEnd } = input.current;
    const head = value.slice(0, selectionStart ?? value.length) + emoji;
    onChange(head + value.slice(selectionEnd ?? value.length));
    caretAfterPick.current = head.length;
    setOpen(false);
  }

  function returnToBox(event: Event): void {
    const caret = caretAfterPick.current;
    if (caret === undefined) return;
    caretAfterPick.current = undefined;
    event.preventDefault();
    input.current?.focus();
    input.current?.setSelectionRange(caret, caret);
  }

  return (
    <Popover
      trigger={
        <IconButton icon={Smile} size="sm" label={t('emoji.open')} className="text-muted!" />
      }
      label={t('emoji.open')}
      open={isOpen}
      onOpenChange={setOpen}
      onCloseAutoFocus={returnToBox}
      side="top"
      align="end"
      className="flex h-72 max-h-(--radix-popover-content-available-height) w-84 flex-col"
    >
      <EmoticonChoices onPick={pick} />
      <LazyPart placeholder={<LoadingState />}>
        <EmojiGrid onPick={pick} />
      </LazyPart>
    </Popover>
  );
}
