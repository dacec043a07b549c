import clsx from 'clsx';
import { Popover as Radix } from 'radix-ui';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { panelClass, portalContainer } from './overlay.ts';

interface PopoverProps extends ComponentProps<typeof Radix.Content> {
  /** One button. */
  trigger: ReactElement;
  /** The panel's name for screen readers. */
  label: string;
  open?: boolean;
  onOpenChange?: (isOpen: boolean) => void;
}

export function Popover({
  trigger,
  label,
  open,
  onOpenChange,
  className,
  ...content
}: PopoverProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const change = (next: boolean): void => {
    setOpen(next);
    onOpenChange?.(next);
  };
  return (
    <Radix.Root open={open ?? isOpen} onOpenChange={change}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal container={portalContainer()}>
        <Radix.Content
          aria-label={label}
          sideOffset={8}
          collisionPadding={8}
          className={clsx(panelClass, 'max-w-[calc(100vw-1rem)] p-3', className)}
          {...content}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}
