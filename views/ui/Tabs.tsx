import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { Tabs as Radix } from 'radix-ui';
import { useLayoutEffect, useRef, type ReactElement, type ReactNode } from 'react';

interface TabsProps<Value> {
  /** The list's name for screen readers. */
  label: string;
  tabs: readonly { value: Value; label: ReactNode; icon?: LucideIcon }[];
  value: Value;
  onChange: (value: Value) => void;
  /** Shown at the end of the row of tabs. */
  aside?: ReactNode;
  className?: string;
  /** One `TabPanel` for each tab. */
  children: ReactNode;
}

/** Brings the chosen tab into a row that overflows. `scrollIntoView` would move the page too. */
function reveal(list: HTMLElement | null): void {
  const tab = list?.querySelector('[aria-selected=true]')?.getBoundingClientRect();
  if (!list || !tab) return;
  const row = list.getBoundingClientRect();
  list.scrollLeft += Math.min(0, tab.left - row.left) + Math.max(0, tab.right - row.right);
}

export function Tabs<Value extends string>({
  label,
  tabs,
  value,
  onChange,
  aside,
  className,
  children,
}: TabsProps<Value>): ReactElement {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => reveal(list.current), [value]);
  return (
    <Radix.Root
      value={value}
      onValueChange={(chosen) => onChange(chosen as Value)}
      className={clsx('flex min-h-0 flex-col', className)}
    >
      <div className="flex shrink-0 items-center border-b border-line px-2">
        <Radix.List ref={list} aria-label={label} className="flex min-w-0 flex-1 overflow-x-auto">
          {tabs.map(({ icon: Icon, ...tab }) => (
            <Radix.Trigger
              key={tab.value}
              value={tab.value}
              className={clsx(
                'flex h-11 cursor-pointer items-center gap-2 border-b-2 border-transparent px-3',
                'text-sm font-semibold whitespace-nowrap text-muted -outline-offset-2 transition',
                'hover:text-ink aria-selected:border-accent aria-selected:text-ink',
              )}
            >
              {Icon && <Icon className="size-4" />}
              {tab.label}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {aside}
      </div>
      {children}
    </Radix.Root>
  );
}

interface TabPanelProps {
  value: string;
  /** Hides the panel instead of unmounting it, so that a draft survives. */
  keepMounted?: boolean;
  className?: string;
  children: ReactNode;
}

/** A column that fills the height left by the tabs. */
export function TabPanel({ keepMounted, className, ...panel }: TabPanelProps): ReactElement {
  return (
    <Radix.Content
      forceMount={keepMounted || undefined}
      className={clsx(
        'flex min-h-0 flex-1 flex-col -outline-offset-2 data-[state=inactive]:hidden',
        className,
      )}
      {...panel}
    />
  );
}
