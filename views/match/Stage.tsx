import { useSelector } from '@xstate/react';
import { Ban, Flag, SkipForward, Square } from 'lucide-react';
import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import { stillOf } from '#actors/match/report.ts';
import { bindIncoming } from '#actors/stream/links.ts';
import type { Match, MatchKind } from '#protocol/match/common.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { CameraView } from '../stream/CameraView.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Spinner } from '../ui/Spinner.tsx';
import { ReportMatch, type Reported } from './ReportMatch.tsx';
import { t } from './texts.ts';

interface StageProps {
  kind: MatchKind;
  isOn: boolean;
  context: { stream: MediaStream | null; match: Match | null; previous: Match | null };
  /** Shown while the camera is off. */
  start: ReactNode;
  /** Takes the place of the spinner, while there is no picture of the other person. */
  placeholder?: ReactNode;
  /** Under the pictures. */
  children?: ReactNode;
  /** The main button, if that is not Next. */
  action?: ReactNode;
  onNext: (choice: { block: boolean }) => void;
  onStop: () => void;
}

/** The two cameras and the buttons of a Tikichat or a speed date. */
export function Stage({ kind, isOn, context, action, ...props }: StageProps): ReactElement {
  const { stream, match, previous } = context;
  const theirs = useRef<HTMLDivElement>(null);
  const [reported, setReported] = useState<Reported>();
  const reportable = match ?? previous;

  return (
    <div className="@container flex flex-col gap-3">
      {isOn ? (
        <div className="relative gap-3 @xl:grid @xl:grid-cols-2">
          <div ref={theirs}>
            {match?.receiveLink ? (
              <Partner key={match.id} kind={kind} match={match} />
            ) : (
              <div className="footlights flex aspect-4/3 flex-col items-center justify-center gap-3 rounded-card bg-soft p-4 text-center text-sm font-semibold">
                {props.placeholder || (
                  <Searching
                    text={match ? t('connecting', { name: match.username }) : t('searching')}
                  />
                )}
              </div>
            )}
          </div>
          <div className="@max-xl:absolute @max-xl:top-2 @max-xl:right-2 @max-xl:w-24">
            <CameraView isOwn stream={stream} label={t('own')} className="rounded-card">
              <Badge tone="overlay" className="absolute bottom-2 left-2 @max-3xs:hidden">
                {t('you')}
              </Badge>
            </CameraView>
          </div>
        </div>
      ) : (
        props.start
      )}
      {props.children}
      <div className="flex flex-wrap justify-center gap-2 empty:hidden">
        {isOn && (
          <>
            {action}
            <Button
              icon={SkipForward}
              variant={action ? 'secondary' : 'primary'}
              disabled={!match}
              onClick={() => props.onNext({ block: false })}
            >
              {t('next')}
            </Button>
            <Button autoFocus variant="secondary" icon={Square} onClick={props.onStop}>
              {t('stop')}
            </Button>
            <Button
              variant="ghost"
              icon={Ban}
              disabled={!match}
              onClick={() => props.onNext({ block: true })}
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
                kind,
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
    </div>
  );
}

export const Searching = ({ text }: { text: string }): ReactElement => (
  <>
    <Spinner decorative className="size-8 text-accent-ink" />
    <p role="status">{text}</p>
  </>
);

function Partner({ kind, match }: { kind: MatchKind; match: Match }): ReactElement {
  const { username, receiveLink } = match;
  const incoming = useBoundActor(({ api }) => bindIncoming(api, { kind, id: receiveLink ?? '' }));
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
