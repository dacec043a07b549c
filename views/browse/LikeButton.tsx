import { ThumbsUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { likeModel } from '#actors/browse/member.ts';
import { browseRefusals } from '#protocol/browse/refusals.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { Button, type ButtonLook } from '../ui/Button.tsx';
import { t } from './more-texts.ts';

interface LikeButtonProps extends ButtonLook {
  username: string;
  isLikedToday: boolean;
  onLiked?: () => void;
}

export function LikeButton({
  username,
  isLikedToday,
  onLiked,
  ...look
}: LikeButtonProps): ReactNode {
  const app = useApp();
  const { user } = useIdentity();
  const like = useAction(likeModel, onLiked);
  if (user.username === username) return null;
  const isLiked = isLikedToday || like.isDone || browseRefusals.already_liked.is(like.error);
  return (
    <Button
      variant="secondary"
      icon={ThumbsUp}
      busy={like.isBusy}
      disabled={isLiked}
      onClick={() =>
        user.type === 'guest' ? app.openModal({ name: 'signUp' }) : like.run(username)
      }
      {...look}
    >
      {t(isLiked ? 'like.done' : 'like.do')}
    </Button>
  );
}
