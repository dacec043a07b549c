import { useSelector } from '@xstate/react';
import { Ban, Flag, SkipForward, Square } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { bindIncoming } from '#actors/stream/links.ts';
import { bindTikichat, stillOf } from '#actors/tikichat/tikichat.ts';
import { TIKICHAT_LINK, type Match } from '#protocol/tikichat/routes.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { CameraView } from '../stream/CameraView.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Spinner } from '../ui/Spinner.tsx';
import { ReportMatch, type Reported } from './ReportMatch.tsx';
import { StartForm } from './StartForm.tsx';
import { t } from './texts.ts';

export default function Tikichat(): ReactElement {
  const actor = useBoundActor(bindTikichat);
  const snapshot = useSelector(actor, (current) => current);
  const { stream, match, previous } = snapshot.context;
  const theirs = useRef<HTMLDivElement>(null);
  const [reported, setReported] = useState<Reported>();
  const reportable = match ?? previous;

  return (
    <section
      aria-label={t('label')}
      className="mx-auto flex w-full max-w-5xl flex-col gap-3 rounded-card border border-line bg-surface p-3 sm:p-5"
    >
      {snapshot.hasTag('on') ? (
        <div className="relative gap-3 md:grid md:grid-cols-2">
          <div ref={theirs}>
            {match?.receiveLink ? (
              <Partner key={match.id} match={match} />
            ) : (
              <Waiting match={match} />
            )}
          </div>
          <div className="max-md:absolute max-md:top-2 max-md:right-2 max-md:w-28">
            <CameraView isOwn stream={stream} label={t('own')} className="rounded-card">
              <Badge tone="overlay" className="absolute bottom-2 left-2 max-md:hidden">
                {t('you')}
              </Badge>
            </CameraView>
          </div>
        </div>
      ) : (
        <StartForm
          context={snapshot.context}
          isBanned={snapshot.hasTag('banned')}
          onStart={(wish) => actor.send({ type: 'tikichat.start', wish })}
        />
      )}
      <div className="flex flex-wrap justify-center gap-2 empty:hidden">
        {snapshot.hasTag('on') && (
          <>
            <Button
              icon={SkipForward}
              disabled={!match}
              onClick={() => actor.send({ type: 'tikichat.next' })}
            >
              {t('next')}
            </Button>
            <Button
              autoFocus
              variant="secondary"
              icon={Square}
              onClick={() => actor.send({ type: 'tikichat.stop' })}
            >
              {t('stop')}
            </Button>
            <Button
              variant="ghost"
              icon={Ban}
              disabled={!match}
              onClick={() => actor.send({ type: 'tikichat.next', block: true })}
            >
              {t('block')}
            </Button>
          </>
        )}
        {reportable && (
          <Button
            variant="ghost"
            icon={Flag}
            onClick={() =>
              setReported({
                match: reportable,
                still: match && stillOf(theirs.current?.querySelector('video')),
              })
            }
          >
            {match ? t('report') : t('reportLast', { name: reportable.username })}
          </Button>
        )}
      </div>
      {reported && <ReportMatch {...reported} onClose={() => setReported(undefined)} />}
    </section>
  );
}

function Waiting({ match }: { match: Match | null }): ReactElement {
  return (
    <div
      role="status"
      className="footlights flex aspect-4/3 flex-col items-center justify-center gap-3 rounded-card bg-soft text-sm font-semibold"
    >
      <Spinner decorative className="size-8 text-accent-ink" />
      {match ? t('connecting', { name: match.username }) : t('searching')}
    </div>
  );
}

function Partner({ match: { username, receiveLink } }: { match: Match }): ReactElement {
  const incoming = useBoundActor(({ api }) =>
    bindIncoming(api, { kind: TIKICHAT_LINK, id: receiveLink ?? '' }),
  );
  const stream = useSelector(incoming, ({ context }) => context.stream);
  return (
    <CameraView
      isAudible
      stream={stream}
      label={t('theirs', { name: username })}
      className="rounded-card"
    >
      <Badge role="status" tone="overlay" className="absolute bottom-2 left-2">
        {username}
      </Badge>
    </CameraView>
  );
}
