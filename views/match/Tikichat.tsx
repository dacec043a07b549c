import { useSelector } from '@xstate/react';
import type { ReactElement } from 'react';
import { bindTikichat } from '#actors/match/tikichat.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Stage } from './Stage.tsx';
import { StartForm } from './StartForm.tsx';
import { t } from './texts.ts';
import { TikichatFields, wishIn } from './TikichatFields.tsx';

export default function Tikichat(): ReactElement {
  const actor = useBoundActor(bindTikichat);
  const snapshot = useSelector(actor, (current) => current);
  const { context } = snapshot;

  return (
    <section
      aria-label={t('label')}
      className="mx-auto w-full max-w-5xl rounded-card border border-line bg-surface p-3 sm:p-5"
    >
      <Stage
        kind="tikichat"
        isOn={snapshot.hasTag('on')}
        context={context}
        onNext={({ block }) => actor.send({ type: 'tikichat.next', block })}
        onStop={() => actor.send({ type: 'tikichat.stop' })}
        start={
          <StartForm
            label={t('start')}
            context={context}
            isBanned={snapshot.hasTag('banned')}
            onStart={(values) => actor.send({ type: 'tikichat.start', wish: wishIn(values) })}
          >
            <TikichatFields wish={context.wish} />
          </StartForm>
        }
      />
    </section>
  );
}
