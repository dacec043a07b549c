import { Heart } from 'lucide-react';
import type { ReactNode } from 'react';
import { setFollowing } from '#actors/browse/member.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity, useIsLoggedIn } from '../shell/useIdentity.ts';
import { Button, type ButtonLook } from '../ui/Button.tsx';
import { t } from './more-texts.ts';

interface Following {
  isFollowing: boolean;
  isOwnRoom: boolean;
  isBusy: boolean;
  toggle: () => void;
}

function useFollowing(username: string, onChange?: () => void): Following {
  const app = useApp();
  const { user } = useIdentity();
  const isLoggedIn = useIsLoggedIn();
  const change = useAction(setFollowing, onChange);
  const isFollowing = user.following.some(({ followname }) => followname === username);
  return {
    isFollowing,
    isOwnRoom: user.username === username,
    isBusy: change.isBusy,
    toggle: () =>
      isLoggedIn ? change.run({ username, isOn: !isFollowing }) : app.openModal({ name: 'signUp' }),
  };
}

interface FollowButtonProps extends ButtonLook {
  username: string;
  /** When false, only someone who already follows gets the button. */
  isEnabled?: boolean;
  onChange?: () => void;
}

export function FollowButton({
  username,
  isEnabled = true,
  onChange,
  ...look
}: FollowButtonProps): ReactNode {
  const { isFollowing, isOwnRoom, isBusy, toggle } = useFollowing(username, onChange);
  if (isOwnRoom || (!isEnabled && !isFollowing)) return null;
  return (
    <Button variant="secondary" busy={isBusy} onClick={toggle} {...look}>
      {!isBusy && <Heart className={isFollowing ? 'size-4 fill-live text-live' : 'size-4'} />}
      {t(isFollowing ? 'follow.off' : 'follow.on')}
    </Button>
  );
}
