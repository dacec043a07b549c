import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import type { TipOption } from '#protocol/apps/events.ts';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import type { PanelProps } from './look.ts';

interface OfferTileProps extends Pick<PanelProps, 'onPick'> {
  /** Undefined while it is not on sale. */
  option: TipOption | undefined;
  label: string;
  isLit?: boolean;
  children?: ReactNode;
}

/** One offer as a button, with a picture of what it does. */
export function OfferTile({
  option,
  label,
  isLit,
  onPick,
  children,
}: OfferTileProps): ReactElement {
  return (
    <button
      type="button"
      disabled={!onPick || !option}
      onClick={() => option && onPick?.(option)}
      className={clsx(
        'flex min-w-0 flex-col gap-1.5 rounded-control border p-2.5 text-left text-sm transition enabled:cursor-pointer enabled:hover:bg-soft',
        isLit ? 'border-accent bg-accent-soft' : 'border-line',
      )}
    >
      <span className="flex w-full items-center justify-between gap-2">
        <span className="min-w-0 font-medium wrap-anywhere">{label}</span>
        {option && <TokenAmount amount={option.price ?? 0} />}
      </span>
      {children}
    </button>
  );
}
