import clsx from 'clsx';
import { DoorOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { loadProgress, openSite } from '#actors/opening/calls.ts';
import { OPENING_STEPS, type Progress } from '#protocol/opening/routes.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { STEP_VIEWS } from './steps.tsx';
import { t } from './texts.ts';

interface GuideProps {
  progress: Progress;
  onChange: () => void;
}

function Bullets({ lines }: { lines: string[] }): ReactElement {
  return (
    <ul className="flex list-disc flex-col gap-1.5 pl-5 text-sm wrap-anywhere">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

function Summary({ progress: { isOpen, blockers }, onChange }: GuideProps): ReactElement {
  const count = blockers.length;
  const isBlocked = count > 0;
  const standing = isBlocked ? t('summary.blocked', { count }) : t('summary.ready');
  const opener = (
    <AskButton
      size="md"
      icon={DoorOpen}
      variant={isBlocked ? 'secondary' : 'primary'}
      danger={isBlocked}
      label={t(isBlocked ? 'openAnyway' : 'open')}
      description={t(isBlocked ? 'openAnywayText' : 'openText')}
      command={openSite}
      request={() => ({ body: { despite: blockers } })}
      onDone={onChange}
    >
      {() => isBlocked && <Bullets lines={blockers.map((step) => t(`${step}.title`))} />}
    </AskButton>
  );
  return (
    <Section
      title={isOpen ? t('summary.open') : standing}
      description={t(isOpen ? 'summary.openText' : 'summary.closedText')}
      action={!isOpen && opener}
    >
      <div
        role="progressbar"
        aria-label={t('summary.progress')}
        aria-valuenow={OPENING_STEPS.length - count}
        aria-valuemax={OPENING_STEPS.length}
        className="flex gap-1.5"
      >
        {OPENING_STEPS.map((step) => (
          <span
            key={step}
            className={clsx(
              'h-2 flex-1 rounded-full transition',
              blockers.includes(step) ? 'bg-line' : 'bg-success',
            )}
          />
        ))}
      </div>
    </Section>
  );
}

function Guide(props: GuideProps): ReactElement {
  const { blockers, advice } = props.progress;
  return (
    <>
      <Summary {...props} />
      <div className="grid gap-4 sm:gap-6 xl:grid-cols-2">
        {OPENING_STEPS.map((step) => {
          const View = STEP_VIEWS[step];
          const isDone = !blockers.includes(step);
          return (
            <Section
              key={step}
              title={t(`${step}.title`)}
              description={t(`${step}.about`)}
              action={
                <Badge tone={isDone ? 'success' : 'warning'}>{t(isDone ? 'done' : 'toDo')}</Badge>
              }
            >
              <div className="flex flex-col items-start gap-3 text-sm wrap-anywhere">
                <View {...props} />
              </div>
            </Section>
          );
        })}
      </div>
      {advice.length > 0 && (
        <Section title={t('advice.title')} description={t('advice.about')}>
          <Bullets lines={advice.map((one) => t(`advice.${one}`))} />
        </Section>
      )}
    </>
  );
}

export default function OpeningScreen(): ReactElement {
  const resource = useResource(loadProgress, {});
  return (
    <Loaded resource={resource}>
      {(progress) => <Guide progress={progress} onChange={resource.reload} />}
    </Loaded>
  );
}
