import clsx from 'clsx';
import { Lock, Newspaper, ThumbsUp, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadPosts, removePost, thumbPost } from '#actors/fanclubs/calls.ts';
import { fanclubEvents } from '#protocol/fanclubs/events.ts';
import { POSTS_PER_PAGE, type FanPost } from '#protocol/fanclubs/routes.ts';
import { formatDate } from '../locales/format.ts';
import { ReportButton } from '../moderation/ReportButton.tsx';
import { useAction } from '../shell/useAction.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useLive } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { PostForm } from './PostForm.tsx';
import { t } from './texts.ts';

const CHANGES = [fanclubEvents.post, fanclubEvents.thumb];

/** A club's posts, under the form for a new one if the club is one's own. */
export function Posts({ username }: { username: string }): ReactElement {
  const isOwn = useIdentity().user.username === username;
  const [page, setPage] = useState(1);
  const list = useResource(loadPosts, { username, page });
  useLive(CHANGES, list.reload);
  return (
    <Section title={t('posts.title')}>
      {isOwn && <PostForm onPosted={list.reload} />}
      <Loaded resource={list}>
        {({ posts, total }) => (
          <div>
            {total === 0 && <EmptyState icon={Newspaper} title={t('posts.none')} />}
            {posts.map((post) => (
              <Post key={post.id} {...{ post, isOwn }} onChange={list.reload} />
            ))}
            <Pager {...{ page, total }} perPage={POSTS_PER_PAGE} onChange={setPage} />
          </div>
        )}
      </Loaded>
    </Section>
  );
}

function Post({
  post,
  isOwn,
  onChange,
}: {
  post: FanPost;
  isOwn: boolean;
  onChange: () => void;
}): ReactElement {
  const { id, text, thumbs, isThumbed } = post;
  const [isRemoving, setRemoving] = useState(false);
  const thumb = useAction(thumbPost, onChange);
  const remove = useAction(removePost, onChange);
  const level = t(`levels.${post.level}`);
  return (
    <article className="flex flex-col gap-2 border-t border-line py-4 last:pb-0">
      <p className="flex items-center gap-2 text-xs text-muted">
        <Badge tone="accent">{level}</Badge>
        {formatDate(post.created_at)}
      </p>
      {text === null ? (
        <p className="flex items-center gap-2 rounded-control bg-soft p-4 text-sm text-muted">
          <Lock className="size-4" />
          {t('posts.locked', { level })}
        </p>
      ) : (
        <>
          <p dir="auto" className="text-sm/6 whitespace-pre-line wrap-anywhere">
            {text}
          </p>
          <div className="flex gap-1">
            <Button
              size="sm"
              variant="secondary"
              aria-pressed={isThumbed}
              onClick={() => thumb.run({ id, isThumbed: !isThumbed })}
            >
              <ThumbsUp className={clsx('size-4', isThumbed && 'fill-accent text-accent-ink')} />
              <span className="sr-only">{t('posts.thumb')}</span> {thumbs}
            </Button>
            {isOwn ? (
              <IconButton
                size="sm"
                icon={Trash2}
                label={t('posts.remove')}
                onClick={() => setRemoving(true)}
              />
            ) : (
              <ReportButton size="sm" kind="post" id={id} name={t('posts.report')} />
            )}
          </div>
        </>
      )}
      {thumb.errorText && <Notice tone="error">{thumb.errorText}</Notice>}
      {isRemoving && (
        <ConfirmDialog
          danger
          title={t('posts.removeTitle')}
          confirmLabel={t('posts.remove')}
          busy={remove.isBusy}
          error={remove.errorText}
          onConfirm={() => remove.run(id)}
          onClose={() => setRemoving(false)}
        />
      )}
    </article>
  );
}
