import { AtSign, Camera, Cloud, Gift } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Network } from '#protocol/browse/profile-routes.ts';
import { buttonClass } from '../../ui/Button.tsx';
import { t } from './texts.ts';

const ICONS = { amazon: Gift, bluesky: Cloud, instagram: Camera, twitter: AtSign };

export function SocialLink({
  network,
  url,
  isIcon,
}: {
  network: Network;
  url: string;
  isIcon?: boolean;
}): ReactElement {
  const Icon = ICONS[network];
  const label = t(`network.${network}`);
  return (
    <a
      href={url}
      target="_blank"
      rel="nofollow noreferrer ugc"
      title={label}
      className={buttonClass({
        variant: isIcon ? 'ghost' : 'secondary',
        size: 'sm',
        className: isIcon ? 'px-2!' : '',
      })}
    >
      <Icon className="size-4" />
      <span className={isIcon ? 'sr-only' : undefined}>{label}</span>
    </a>
  );
}
