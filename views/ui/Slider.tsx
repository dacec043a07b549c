import clsx from 'clsx';
import { Slider as Radix } from 'radix-ui';
import type { ReactElement } from 'react';

interface SliderProps {
  label: string;
  value: number;
  /** The value in words, such as "70%". */
  valueText?: string;
  min?: number;
  max?: number;
  step?: number;
  onChange: (value: number) => void;
  /** The thumb was let go. */
  onCommit?: (value: number) => void;
  /** Its width. */
  className?: string;
}

export function Slider({
  label,
  value,
  valueText,
  onChange,
  onCommit,
  className,
  ...range
}: SliderProps): ReactElement {
  return (
    <Radix.Root
      value={[value]}
      onValueChange={([next = value]) => onChange(next)}
      onValueCommit={([next = value]) => onCommit?.(next)}
      className={clsx(
        'relative flex h-8 cursor-pointer touch-none items-center select-none',
        className,
      )}
      {...range}
    >
      <Radix.Track className="relative h-1 grow rounded-full bg-line-strong">
        <Radix.Range className="absolute h-full rounded-full bg-accent" />
      </Radix.Track>
      <Radix.Thumb
        aria-label={label}
        aria-valuetext={valueText}
        className="block size-4 rounded-full border border-on-accent/50 bg-accent shadow-card"
      />
    </Radix.Root>
  );
}
