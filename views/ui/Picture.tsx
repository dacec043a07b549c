import clsx from 'clsx';
import { ImageOff } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { placeholderFor, type Ratio } from './placeholders.ts';

const SHAPES: Record<Ratio, string> = {
  '4:3': 'aspect-4/3',
  '16:9': 'aspect-video',
  '1:1': 'aspect-square',
};

interface PictureProps {
  src: string | null | undefined;
  /** Empty when the text beside the picture already says what it is. */
  alt: string;
  ratio?: Ratio;
  /** Picks the blur. Pass something that outlasts `src`, such as a username. */
  seed?: string;
  /** Shown over the blur when there is no picture. */
  fallback?: ReactNode;
  /** Loads even when out of view. */
  eager?: boolean;
  className?: string;
}

/** A picture that blurs in. When `src` changes, the old one stays until the new one has loaded. */
export function Picture({
  src,
  alt,
  ratio = '4:3',
  seed = alt,
  fallback = <ImageOff className="size-8" />,
  eager,
  className,
}: PictureProps): ReactElement {
  const [loaded, setLoaded] = useState<string>();
  const [failed, setFailed] = useState<string>();
  const isMissing = !src || src === failed;
  const layers = isMissing ? [] : loaded && loaded !== src ? [loaded, src] : [src];

  return (
    <div
      {...(alt ? { role: 'img', 'aria-label': alt } : { 'aria-hidden': true })}
      className={clsx('relative overflow-hidden', SHAPES[ratio], className)}
      style={{ background: placeholderFor(ratio, seed) }}
    >
      {isMissing && (
        <div className="absolute inset-0 grid place-items-center text-white/80">{fallback}</div>
      )}
      {layers.map((address) => (
        <img
          key={address}
          src={address}
          alt=""
          loading={eager ? 'eager' : 'lazy'}
          onLoad={() => setLoaded(address)}
          onError={() => {
            setFailed(address);
            setLoaded(undefined);
          }}
          className={clsx(
            'absolute inset-0 size-full object-cover',
            address !== loaded && 'opacity-0',
          )}
        />
      ))}
    </div>
  );
}
