import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import { Spinner } from './Spinner.tsx';

const VARIANTS = {
  primary: 'bg-accent text-on-accent hover:bg-accent-hover hover:shadow-glow',
  secondary: 'bg-soft text-ink hover:bg-line',
  ghost: 'text-ink hover:bg-soft',
  danger: 'bg-live text-white hover:brightness-90',
  /** For controls that lie over video. */
  overlay: 'bg-black/60 text-white hover:bg-black/80',
};
const HEIGHTS = { sm: 'h-8 text-sm', md: 'h-10 text-sm', lg: 'h-12 text-base' };
const PADDINGS = { sm: 'px-3', md: 'px-4', lg: 'px-6' };

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof HEIGHTS;
  className?: string;
}

function commonClass(variant: keyof typeof VARIANTS, size: keyof typeof HEIGHTS): string {
  return clsx(
    'inline-flex shrink-0 cursor-pointer items-center justify-center gap-2 rounded-control',
    'font-semibold whitespace-nowrap transition select-none',
    'disabled:pointer-events-none disabled:opacity-50 aria-disabled:cursor-progress',
    VARIANTS[variant],
    HEIGHTS[size],
  );
}

/** Makes a link look like a button. */
export function buttonClass({
  variant = 'primary',
  size = 'md',
  className,
}: ButtonLook = {}): string {
  return clsx(commonClass(variant, size), PADDINGS[size], className);
}

interface ButtonProps extends ButtonLook, ComponentProps<'button'> {
  icon?: LucideIcon;
  /** Shows a spinner and ignores presses, but keeps the keyboard's focus. */
  busy?: boolean;
}

export function Button({
  variant,
  size,
  className,
  icon: Icon,
  busy,
  onClick,
  children,
  ...button
}: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={buttonClass({ variant, size, className })}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...button}
    >
      {busy ? <Spinner decorative className="size-4" /> : Icon && <Icon className="size-4" />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ButtonLook, Omit<ComponentProps<'button'>, 'children'> {
  icon: LucideIcon;
  /** The button's name, for screen readers and as its tooltip. */
  label: string;
}

export function IconButton({
  variant = 'ghost',
  size = 'md',
  className,
  icon: Icon,
  label,
  ...button
}: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(commonClass(variant, size), 'aspect-square', className)}
      {...button}
    >
      <Icon className={size === 'sm' ? 'size-4' : 'size-5'} />
    </button>
  );
}
