import clsx from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { panelClass, portalContainer, type Placement } from './overlay.ts';

const itemClass = clsx(
  'flex h-10 cursor-pointer items-center gap-3 rounded-control px-3 text-sm outline-none select-none',
  'data-disabled:opacity-50 data-highlighted:bg-soft',
);

interface MenuProps extends Placement {
  /** One button. */
  trigger: ReactElement;
  defaultOpen?: boolean;
  onOpenChange?: (isOpen: boolean) => void;
  children: ReactNode;
}

export function Menu({
  trigger,
  defaultOpen = false,
  onOpenChange,
  side,
  align = 'end',
  children,
}: MenuProps): ReactElement {
  const [isOpen, setOpen] = useState(defaultOpen);
  const change = (open: boolean): void => {
    setOpen(open);
    onOpenChange?.(open);
  };
  return (
    <Radix.Root open={isOpen} onOpenChange={change} modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal container={portalContainer()}>
        <Radix.Content
          {...{ side, align }}
          sideOffset={8}
          collisionPadding={8}
          className={clsx(
            panelClass,
            'max-h-(--radix-dropdown-menu-content-available-height) min-w-52 overflow-y-auto p-1.5',
          )}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  disabled?: boolean;
  /** `event.preventDefault()` keeps the menu open. */
  onSelect: (event: Event) => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, children, ...item }: MenuItemProps): ReactElement {
  return (
    <Radix.Item className={itemClass} {...item}>
      {Icon && <Icon className="size-4 text-muted" />}
      {children}
    </Radix.Item>
  );
}

type MenuLinkProps = Pick<MenuItemProps, 'icon' | 'children'> & { to: string };

export function MenuLink({ icon: Icon, to, children }: MenuLinkProps): ReactElement {
  return (
    <Radix.Item asChild className={itemClass}>
      <Link to={to}>
        {Icon && <Icon className="size-4 text-muted" />}
        {children}
      </Link>
    </Radix.Item>
  );
}

interface MenuChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string; icon?: LucideIcon }[];
  onChange: (value: Value) => void;
}

/** A titled group of items, of which one is chosen. */
export function MenuChoice<Value extends string>({
  label,
  value,
  options,
  onChange,
}: MenuChoiceProps<Value>): ReactElement {
  return (
    <Radix.RadioGroup
      aria-label={label}
      value={value}
      onValueChange={(chosen) => onChange(chosen as Value)}
    >
      <Radix.Label className="px-3 py-1.5 text-xs font-medium text-muted">{label}</Radix.Label>
      {options.map(({ icon: Icon, ...option }) => (
        <Radix.RadioItem key={option.value} value={option.value} className={itemClass}>
          {Icon && <Icon className="size-4 text-muted" />}
          {option.label}
          <Radix.ItemIndicator className="ml-auto">
            <Check className="size-4 text-accent-ink" />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}

export function MenuSeparator(): ReactElement {
  return <Radix.Separator className="-mx-1.5 my-1.5 h-px bg-line" />;
}
