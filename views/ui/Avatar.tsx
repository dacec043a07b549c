import clsx from 'clsx';
import { useState, type ReactElement } from 'react';
import { hashOf } from './placeholders.ts';

const SIZES = {
  xs: 'size-6 text-[0.625rem]',
  sm: 'size-8 text-xs',
  md: 'size-10 text-sm',
  lg: 'size-14 text-lg',
  xl: 'size-20 text-2xl',
};

/** The first letters of a name's first two words. */
export function initialsOf(name: string): string {
  const words = name.split(/[\s_-]+/).filter(Boolean);
  return words
    .slice(0, 2)
    .map(([first]) => first)
    .join('')
    .toUpperCase();
}

interface AvatarProps {
  name: string;
  src?: string | null;
  size?: keyof typeof SIZES;
  className?: string;
}

/** Screen readers skip it: put the name beside it. */
export function Avatar({ name, src, size = 'md', className }: AvatarProps): ReactElement {
  const [failed, setFailed] = useState<string>();
  return (
    <span
      aria-hidden
      data-initials={initialsOf(name)}
      className={clsx(
        'relative inline-grid shrink-0 place-items-center overflow-hidden rounded-full',
        'font-bold text-white before:content-[attr(data-initials)]',
        SIZES[size],
        className,
      )}
      style={{ background: `oklch(0.48 0.12 ${hashOf(name.toLowerCase()) % 360})` }}
    >
      {src && src !== failed && (
        <img
          src={src}
          alt=""
          loading="lazy"
          onError={() => setFailed(src)}
          className="absolute inset-0 size-full object-cover"
        />
      )}
    </span>
  );
}
