import { useSelector } from '@xstate/react';
import { ImageUp } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { bindAvatar, loadAvatar, removeAvatar } from '#actors/media/avatar.ts';
import { mediaEvents } from '#protocol/media/events.ts';
import { AVATAR_MEGABYTES, AVATAR_TYPES } from '#protocol/media/rules.ts';
import type { ProfilePicture } from '#protocol/media/upload-routes.ts';
import { describeFailure } from '#views/locales/failure.ts';
import { useAction } from '#views/shell/useAction.ts';
import { useBoundActor } from '#views/shell/useBoundActor.ts';
import { useIdentity } from '#views/shell/useIdentity.ts';
import { useLive } from '#views/shell/useLive.ts';
import { useResource } from '#views/shell/useResource.ts';
import { Avatar } from '#views/ui/Avatar.tsx';
import { Button } from '#views/ui/Button.tsx';
import { Loaded } from '#views/ui/Loaded.tsx';
import { Notice } from '#views/ui/Notice.tsx';
import { Picture } from '#views/ui/Picture.tsx';
import { Section } from '#views/ui/Section.tsx';
import { reword } from '../locales/language.ts';
import { t } from './texts.ts';

const CHANGES = [mediaEvents.upload];

function PictureSection({ use }: { use: ProfilePicture }): ReactElement {
  const { user } = useIdentity();
  const current = useResource(loadAvatar, { query: { use } });
  const removal = useAction(removeAvatar, current.reload);
  const actor = useBoundActor((app) => bindAvatar(app, use));
  const upload = useSelector(actor, (snapshot) => snapshot);
  const picker = useRef<HTMLInputElement>(null);
  useLive(CHANGES, current.reload);
  const reload = useEffectEvent(current.reload);
  useEffect(() => {
    const sent = actor.on('avatar.sent', () => reload());
    return () => sent.unsubscribe();
  }, [actor]);
  const { refusal } = upload.context;

  return (
    <Section
      title={t(`avatar.titles.${use}`)}
      description={t('avatar.text', { megabytes: AVATAR_MEGABYTES })}
    >
      <Loaded resource={current}>
        {({ avatar, latest }) => {
          const isWaiting = latest?.status === 'inReview';
          const src = isWaiting ? latest.thumbnail_url : avatar;
          return (
            <>
              <div className="flex flex-wrap items-center gap-3">
                {use === 'avatar' ? (
                  <Avatar name={user.display_name} src={src} size="xl" className="mr-2" />
                ) : (
                  <Picture src={src} alt="" ratio="16:9" className="mr-2 w-56 rounded-card" />
                )}
                <Button
                  icon={ImageUp}
                  busy={upload.hasTag('uploading')}
                  onClick={() => picker.current?.click()}
                >
                  {t('avatar.choose')}
                </Button>
                {(avatar || isWaiting) && (
                  <Button
                    variant="secondary"
                    busy={removal.isBusy}
                    onClick={() => removal.run({ query: { use } })}
                  >
                    {t('avatar.remove')}
                  </Button>
                )}
              </div>
              {isWaiting && <Notice>{t('avatar.waiting')}</Notice>}
              {latest?.reason && (
                <Notice tone="warning" title={t('avatar.refused')}>
                  {reword(latest.reason)}
                </Notice>
              )}
            </>
          );
        }}
      </Loaded>
      <input
        ref={picker}
        type="file"
        hidden
        accept={AVATAR_TYPES.join()}
        onChange={({ target }) => {
          if (target.files?.length) actor.send({ type: 'avatar.choose', files: [...target.files] });
          target.value = '';
        }}
      />
      {upload.hasTag('failed') && (
        <Notice tone="error">{refusal ? describeFailure(refusal) : t('avatar.failed')}</Notice>
      )}
      {removal.errorText && <Notice tone="error">{removal.errorText}</Notice>}
    </Section>
  );
}

export default function AvatarScreen(): ReactElement {
  const isModel = useIdentity().user.type === 'model';
  return (
    <>
      <PictureSection use="avatar" />
      {isModel && <PictureSection use="offline_picture" />}
    </>
  );
}
