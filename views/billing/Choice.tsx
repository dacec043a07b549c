import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';

interface ChoiceProps {
  /** The same for every choice in a group. */
  name: string;
  checked: boolean;
  onChoose: () => void;
  className?: string;
  children: ReactNode;
}

/** A radio button as a tile that a thumb can hit. */
export function Choice({
  name,
  checked,
  onChoose,
  className,
  children,
}: ChoiceProps): ReactElement {
  return (
    <label
      className={clsx(
        'relative flex min-h-12 items-center gap-2 rounded-control border px-3.5 transition',
        checked ? 'border-accent bg-accent-soft ring-1 ring-accent' : 'border-line hover:bg-soft',
        className,
      )}
    >
      <input
        type="radio"
        name={name}
        checked={checked}
        onChange={onChoose}
        className="absolute inset-0 z-10 size-full cursor-pointer appearance-none rounded-control"
      />
      {children}
    </label>
  );
}
